/**
 * The embedded fabric: hardware alone, with no agent in it. This package opens a URI, and each package below uses only
 * those that follow it:
 *
 * <ol>
 *   <li>{@code device}: the interfaces that the core, agents and commands call
 *   <li>{@code transport}: a packet's way from one queue pair to another, and injected faults
 *   <li>{@code manager}: the built-in subnet manager, and link training
 *   <li>{@code hardware}: nodes, ports, cables, tables and counters
 * </ol>
 *
 * <p><b>Threading.</b> One lock guards all that can change in a fabric. Package {@code device} takes it in each call
 * from outside, on the event loop as on any other thread, so each call is atomic. The packages below it have no lock,
 * volatile field or atomic. Under the lock the core is only asked to count a drop or to queue a task, so no agent or
 * listener runs under it.
 */
@NullMarked
package org.madrigal.driver.sim.internal;

import org.jspecify.annotations.NullMarked;
