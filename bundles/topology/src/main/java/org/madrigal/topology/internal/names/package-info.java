/** The ways in which people name a node. */
@NullMarked
package org.madrigal.topology.internal.names;

import org.jspecify.annotations.NullMarked;
