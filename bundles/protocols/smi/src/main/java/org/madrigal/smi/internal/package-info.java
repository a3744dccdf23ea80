/** Directed routing. Rule numbers such as C14-9:2 are those of the InfiniBand specification. */
@NullMarked
package org.madrigal.smi.internal;

import org.jspecify.annotations.NullMarked;
