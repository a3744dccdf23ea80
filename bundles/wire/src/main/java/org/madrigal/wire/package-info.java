/** Addresses, the MAD itself, and the means to declare attributes. Everything here is immutable, apart from builders. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.wire;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
