/** Runs the published checks on a sweep. */
@NullMarked
package org.madrigal.monitor.internal.inspection;

import org.jspecify.annotations.NullMarked;
