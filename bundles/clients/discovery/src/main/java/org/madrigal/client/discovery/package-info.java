/** Finds the nodes and links of a fabric. */
@Export
@Version("1.1.0")
@NullMarked
package org.madrigal.client.discovery;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
