/** Serves the last sweep and the platform's counters to Prometheus. */
@NullMarked
package org.madrigal.prometheus.internal;

import org.jspecify.annotations.NullMarked;
