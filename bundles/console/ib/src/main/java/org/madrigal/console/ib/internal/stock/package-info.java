/** The options, addresses and text forms that the infiniband-diags programs share. */
@NullMarked
package org.madrigal.console.ib.internal.stock;

import org.jspecify.annotations.NullMarked;
