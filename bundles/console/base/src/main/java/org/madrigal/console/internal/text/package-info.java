/** How Madrigal's own commands read and word things. */
@NullMarked
package org.madrigal.console.internal.text;

import org.jspecify.annotations.NullMarked;
