/** The monitor's configuration, and what is made of it. */
@NullMarked
package org.madrigal.monitor.internal.settings;

import org.jspecify.annotations.NullMarked;
