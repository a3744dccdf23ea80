/** A packet's way from one queue pair to another, and injected faults. The caller holds the fabric's lock. */
@NullMarked
package org.madrigal.driver.sim.internal.transport;

import org.jspecify.annotations.NullMarked;
