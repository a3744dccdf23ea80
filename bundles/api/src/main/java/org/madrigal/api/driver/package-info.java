/** What a driver implements, and what the core gives it. Calls are made on the event loop unless they say otherwise. */
@Export
@Version("1.1.0")
@NullMarked
package org.madrigal.api.driver;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
