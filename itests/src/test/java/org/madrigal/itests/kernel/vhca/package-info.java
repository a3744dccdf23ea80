/** The host's side of the guest's virtual InfiniBand adapters: their links and firmware are ports of an embedded fabric. */
@NullMarked
package org.madrigal.itests.kernel.vhca;

import org.jspecify.annotations.NullMarked;
