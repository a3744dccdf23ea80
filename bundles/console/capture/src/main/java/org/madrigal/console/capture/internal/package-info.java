/** mad:capture. */
@NullMarked
package org.madrigal.console.capture.internal;

import org.jspecify.annotations.NullMarked;
