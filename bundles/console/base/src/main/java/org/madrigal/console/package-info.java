/** Console commands. A bundle adds one by publishing a {@link org.madrigal.console.ConsoleCommand}. */
@Export
@Version("1.0.0")
@NullMarked
package org.madrigal.console;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
