@NullMarked
package org.madrigal.topology.internal;

import org.jspecify.annotations.NullMarked;
