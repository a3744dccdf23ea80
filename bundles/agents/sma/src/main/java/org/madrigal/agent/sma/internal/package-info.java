/** The subnet management agent. */
@NullMarked
package org.madrigal.agent.sma.internal;

import org.jspecify.annotations.NullMarked;
