/**
 * The records of subnet administration, and queries for them. A field holds its code as it is on the wire, in the
 * specification's unit.
 */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.wire.sa;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
