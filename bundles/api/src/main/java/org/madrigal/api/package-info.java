/** Sending MADs. Start at {@link org.madrigal.api.MadPort}. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
