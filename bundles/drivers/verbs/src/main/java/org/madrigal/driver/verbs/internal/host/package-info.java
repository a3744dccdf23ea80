/** What sysfs says of this host's devices, and the choice among their ports. */
@NullMarked
package org.madrigal.driver.verbs.internal.host;

import org.jspecify.annotations.NullMarked;
