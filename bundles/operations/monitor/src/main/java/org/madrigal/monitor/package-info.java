/** What the fabric monitor knows. Reading it sends no MAD. */
@Export
@Version("1.1.0")
@NullMarked
package org.madrigal.monitor;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
