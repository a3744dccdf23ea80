/** The frame of every file that the monitor stores. */
@NullMarked
package org.madrigal.monitor.internal.state;

import org.jspecify.annotations.NullMarked;
