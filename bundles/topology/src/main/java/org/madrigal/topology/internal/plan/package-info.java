/** A cabling plan as it was written, before it is matched with a fabric. */
@NullMarked
package org.madrigal.topology.internal.plan;

import org.jspecify.annotations.NullMarked;
