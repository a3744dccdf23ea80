/** A whole subnet for tests. Start at {@link org.madrigal.testkit.subnet.TestSubnet}. */
@Version("1.0.0")
@NullMarked
package org.madrigal.testkit.subnet;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
