/** Undoes a {@code bundle:update} that breaks an agent. */
@NullMarked
package org.madrigal.deployer.internal.update;

import org.jspecify.annotations.NullMarked;
