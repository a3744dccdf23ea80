/** The built-in subnet manager, and link training, which needs it. The caller holds the fabric's lock. */
@NullMarked
package org.madrigal.driver.sim.internal.manager;

import org.jspecify.annotations.NullMarked;
