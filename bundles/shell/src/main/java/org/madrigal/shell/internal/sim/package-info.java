/** The {@code sim:} scope: faults in an embedded fabric. */
@NullMarked
package org.madrigal.shell.internal.sim;

import org.jspecify.annotations.NullMarked;
