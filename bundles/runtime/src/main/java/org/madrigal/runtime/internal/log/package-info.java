/** Logging that a flood cannot swamp, and failures as one line. */
@NullMarked
package org.madrigal.runtime.internal.log;

import org.jspecify.annotations.NullMarked;
