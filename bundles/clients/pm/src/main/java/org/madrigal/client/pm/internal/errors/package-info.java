/** Reads a node's error counters by as few requests as its agent allows. */
@NullMarked
package org.madrigal.client.pm.internal.errors;

import org.jspecify.annotations.NullMarked;
