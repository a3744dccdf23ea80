/** The {@code mad:} scope: the platform itself. */
@NullMarked
package org.madrigal.shell.internal.mad;

import org.jspecify.annotations.NullMarked;
