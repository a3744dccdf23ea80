/** Sweeps, totals, findings and their files. */
@NullMarked
package org.madrigal.monitor.internal;

import org.jspecify.annotations.NullMarked;
