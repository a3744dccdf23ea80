/** The steps that the core leaves to protocol bundles. Calls are made on the event loop, and must not block. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.api.protocol;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
