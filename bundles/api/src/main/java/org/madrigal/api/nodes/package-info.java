/** Finds the nodes that a person means by a text. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.api.nodes;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
