/** What the core, agents and commands call. Each call takes the fabric's one lock, which no other package touches. */
@NullMarked
package org.madrigal.driver.sim.internal.device;

import org.jspecify.annotations.NullMarked;
