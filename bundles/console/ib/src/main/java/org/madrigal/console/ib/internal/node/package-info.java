/** The programs that ask one node or port, such as smpquery and ibportstate. */
@NullMarked
package org.madrigal.console.ib.internal.node;

import org.jspecify.annotations.NullMarked;
