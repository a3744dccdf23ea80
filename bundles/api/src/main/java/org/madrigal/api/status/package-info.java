/** What the ports and agents are doing, for consoles and exporters. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.api.status;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
