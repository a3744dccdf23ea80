/** The attributes of performance management, and what is known of each counter. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.wire.pm;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
