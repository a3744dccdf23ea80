/** The findings that operators have silenced or accepted. */
@NullMarked
package org.madrigal.monitor.internal.mutes;

import org.jspecify.annotations.NullMarked;
