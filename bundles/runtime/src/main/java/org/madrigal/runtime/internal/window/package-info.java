/** The window that clients use to keep a limited number of requests in flight. */
@NullMarked
package org.madrigal.runtime.internal.window;

import org.jspecify.annotations.NullMarked;
