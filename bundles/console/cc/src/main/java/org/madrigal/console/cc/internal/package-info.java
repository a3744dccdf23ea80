/** The commands that stand in for ibccquery and ibccconfig. */
@NullMarked
package org.madrigal.console.cc.internal;

import org.jspecify.annotations.NullMarked;
