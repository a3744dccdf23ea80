/** Matches a cabling plan with a fabric, and says what differs. */
@NullMarked
package org.madrigal.monitor.internal.plan;

import org.jspecify.annotations.NullMarked;
