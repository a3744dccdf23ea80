/** Sends requests within the window, the rate and the timeouts. */
@NullMarked
package org.madrigal.monitor.internal.requests;

import org.jspecify.annotations.NullMarked;
