/**
 * The model of a fabric, and the files that hold one. The readers block, on the calling thread, and refuse a file of
 * over 128 MiB or a name map of over 16 MiB.
 */
@Export
@Version("1.1.0")
@NullMarked
package org.madrigal.topology;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
