/** The reader of list files, which the console shares. */
@NullMarked
package org.madrigal.topology.internal.lists;

import org.jspecify.annotations.NullMarked;
