/** The fabric: commands, on what the monitor has seen. */
@NullMarked
package org.madrigal.console.fabric.internal;

import org.jspecify.annotations.NullMarked;
