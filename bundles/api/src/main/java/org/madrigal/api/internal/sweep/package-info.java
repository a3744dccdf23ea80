/** How the sweeps go, for a bundle that must not depend on the monitor. */
@NullMarked
package org.madrigal.api.internal.sweep;

import org.jspecify.annotations.NullMarked;
