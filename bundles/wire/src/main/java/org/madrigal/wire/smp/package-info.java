/** The attributes of subnet management. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.wire.smp;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
