/** The findings that stand and their events. */
@NullMarked
package org.madrigal.monitor.internal.findings;

import org.jspecify.annotations.NullMarked;
