/** libibumad and libibverbs as Java sees them. Pointers are addresses, for 64-bit little-endian Linux. */
@NullMarked
package org.madrigal.driver.verbs.internal.abi;

import org.jspecify.annotations.NullMarked;
