/** Packet capture to files that Wireshark reads. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.capture;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
