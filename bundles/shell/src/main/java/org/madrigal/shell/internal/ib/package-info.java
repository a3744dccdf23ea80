/** The {@code ib:} scope: commands with the names, arguments and text of the infiniband-diags programs. */
@NullMarked
package org.madrigal.shell.internal.ib;

import org.jspecify.annotations.NullMarked;
