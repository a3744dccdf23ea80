/** Reads and clears the counters of any port in the subnet. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.client.pm;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
