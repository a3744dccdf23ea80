/** The commands of the fabric monitor. */
@NullMarked
package org.madrigal.shell.internal.fabric;

import org.jspecify.annotations.NullMarked;
