/** Counters, and logging that a flood cannot swamp. */
@NullMarked
package org.madrigal.core.internal.stats;

import org.jspecify.annotations.NullMarked;
