/** Reads counters, and keeps their totals and rates. */
@NullMarked
package org.madrigal.monitor.internal.counters;

import org.jspecify.annotations.NullMarked;
