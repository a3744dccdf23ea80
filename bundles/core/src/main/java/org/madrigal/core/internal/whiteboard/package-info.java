/** The services of other bundles, and how they come and go without harming a port. */
@NullMarked
package org.madrigal.core.internal.whiteboard;

import org.jspecify.annotations.NullMarked;
