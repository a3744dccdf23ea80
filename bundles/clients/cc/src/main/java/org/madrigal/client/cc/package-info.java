/** Congestion control, class 0x21: its attributes, with the names that ibccquery prints. Start at {@link org.madrigal.client.cc.CongestionClient}. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.client.cc;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
