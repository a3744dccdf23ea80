/** A throw-away instance with no container. */
@NullMarked
package org.madrigal.bare.internal;

import org.jspecify.annotations.NullMarked;
