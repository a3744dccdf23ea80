/** Nodes, ports, cables, tables and counters. The caller holds the fabric's lock. */
@NullMarked
package org.madrigal.driver.sim.internal.hardware;

import org.jspecify.annotations.NullMarked;
