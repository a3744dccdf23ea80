/** Runs agents on the embedded fabric with no container. Start at {@link org.madrigal.testkit.TestFabric}. */
@NullMarked
package org.madrigal.testkit;

import org.jspecify.annotations.NullMarked;
