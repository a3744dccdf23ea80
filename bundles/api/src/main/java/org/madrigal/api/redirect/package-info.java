/** Whiteboard services that steer redirection on each side. They need the redirect bundle. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.api.redirect;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
