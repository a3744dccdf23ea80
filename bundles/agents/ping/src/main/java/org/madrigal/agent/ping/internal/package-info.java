/** The server side of ibping. */
@NullMarked
package org.madrigal.agent.ping.internal;

import org.jspecify.annotations.NullMarked;
