/** What the cabling alone says about a fabric. */
@NullMarked
package org.madrigal.topology.internal.structure;

import org.jspecify.annotations.NullMarked;
