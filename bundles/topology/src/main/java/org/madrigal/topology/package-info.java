/** The model of a fabric, and the files that hold one. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.topology;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
