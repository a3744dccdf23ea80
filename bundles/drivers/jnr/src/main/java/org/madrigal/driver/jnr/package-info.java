/** The system calls that Madrigal's own drivers share. It is no API: other drivers should bind what they need. */
@Export(attribute = "x-internal:=true")
@Version("0.1.0")
@NullMarked
package org.madrigal.driver.jnr;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
