/** What a port counts. */
@NullMarked
package org.madrigal.core.internal.stats;

import org.jspecify.annotations.NullMarked;
