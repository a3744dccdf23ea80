/** What our own drivers offer to our own agents, gateway and console. Any thread may call these interfaces. */
@NullMarked
package org.madrigal.api.internal.hardware;

import org.jspecify.annotations.NullMarked;
