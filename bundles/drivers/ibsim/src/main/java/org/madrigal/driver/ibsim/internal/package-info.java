/** A client of ibsim's datagram sockets, with no preload library. */
@NullMarked
package org.madrigal.driver.ibsim.internal;

import org.jspecify.annotations.NullMarked;
