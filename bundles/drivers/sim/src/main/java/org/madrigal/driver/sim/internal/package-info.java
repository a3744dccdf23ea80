/**
 * The embedded fabric: hardware alone, with no agent in it.
 *
 * <p>Packets move on the event loop and take no lock. Settings can change on any thread, under the {@link Fabric}'s
 * monitor, and each is one field that holds an immutable value or a number.
 */
@NullMarked
package org.madrigal.driver.sim.internal;

import org.jspecify.annotations.NullMarked;
