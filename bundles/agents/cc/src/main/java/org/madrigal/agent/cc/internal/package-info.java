/** The congestion control agent of the embedded fabric. */
@NullMarked
package org.madrigal.agent.cc.internal;

import org.jspecify.annotations.NullMarked;
