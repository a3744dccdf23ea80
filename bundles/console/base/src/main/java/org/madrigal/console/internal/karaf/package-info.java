/** Puts the published commands into Karaf's console. */
@NullMarked
package org.madrigal.console.internal.karaf;

import org.jspecify.annotations.NullMarked;
