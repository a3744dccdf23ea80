/** Compares settings with their metatype descriptions. */
@NullMarked
package org.madrigal.settings.internal.check;

import org.jspecify.annotations.NullMarked;
