/** The real clock, for bundles that have timers of their own. */
@NullMarked
package org.madrigal.runtime.internal.time;

import org.jspecify.annotations.NullMarked;
