/** The performance management agent. */
@NullMarked
package org.madrigal.agent.pma.internal;

import org.jspecify.annotations.NullMarked;
