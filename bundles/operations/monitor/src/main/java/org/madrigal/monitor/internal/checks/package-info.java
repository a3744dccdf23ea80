/** The built-in checks, one for each kind of finding. */
@NullMarked
package org.madrigal.monitor.internal.checks;

import org.jspecify.annotations.NullMarked;
