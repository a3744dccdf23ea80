/** Threads for the calls that can block, and the way back from them to the event loop. */
@NullMarked
package org.madrigal.driver.verbs.internal.work;

import org.jspecify.annotations.NullMarked;
