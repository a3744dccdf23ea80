/** The records of subnet administration, and queries for them. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.wire.sa;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
