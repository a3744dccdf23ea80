/**
 * What drivers offer through {@link org.madrigal.api.MadPort#hardware}. Any thread may call these interfaces, and none
 * of them waits for I/O. An agent that needs one selects its ports with a filter such as
 * {@code (port.hardware=CounterHardware)}.
 */
@Export
@Version("1.1.0")
@NullMarked
package org.madrigal.api.hardware;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
