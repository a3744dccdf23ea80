/** The core as a whole, and its place in the OSGi container. */
@NullMarked
package org.madrigal.core.internal;

import org.jspecify.annotations.NullMarked;
