/** The sim: commands, on an embedded fabric. */
@NullMarked
package org.madrigal.console.sim.internal;

import org.jspecify.annotations.NullMarked;
