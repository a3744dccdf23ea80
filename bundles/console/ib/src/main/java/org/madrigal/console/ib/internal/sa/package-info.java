/** saquery. */
@NullMarked
package org.madrigal.console.ib.internal.sa;

import org.jspecify.annotations.NullMarked;
