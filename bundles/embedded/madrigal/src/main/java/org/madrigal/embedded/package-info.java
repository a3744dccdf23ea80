/** Madrigal in a plain Java program, with no container. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.embedded;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
