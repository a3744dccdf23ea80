/** Runs agents on the embedded fabric with no container. Start at {@link org.madrigal.testkit.TestFabric}. */
@Version("1.1.0")
@NullMarked
package org.madrigal.testkit;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
