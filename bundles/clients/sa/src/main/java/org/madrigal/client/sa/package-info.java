/** The client of the subnet administrator. */
@Export
@Version("1.1.0")
@NullMarked
package org.madrigal.client.sa;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
