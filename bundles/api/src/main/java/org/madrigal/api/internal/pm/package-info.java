/** The optional attributes of performance management, which our PMA and console share. Others get them as published types. */
@NullMarked
package org.madrigal.api.internal.pm;

import org.jspecify.annotations.NullMarked;
