/**
 * What the ports and agents are doing, for consoles and exporters. Any thread may ask, and each report is an immutable
 * snapshot.
 */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.api.status;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
