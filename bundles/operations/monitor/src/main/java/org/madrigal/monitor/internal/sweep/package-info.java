/** The requests of one sweep, and what they show. */
@NullMarked
package org.madrigal.monitor.internal.sweep;

import org.jspecify.annotations.NullMarked;
