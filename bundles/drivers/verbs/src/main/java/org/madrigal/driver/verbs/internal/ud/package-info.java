/** Unreliable datagram queue pairs of our own, for redirected requests. */
@NullMarked
package org.madrigal.driver.verbs.internal.ud;

import org.jspecify.annotations.NullMarked;
