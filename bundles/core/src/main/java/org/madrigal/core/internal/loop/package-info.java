/** Time and threads. Nothing else in the core reads a clock of its own for protocol work, or starts a thread. */
@NullMarked
package org.madrigal.core.internal.loop;

import org.jspecify.annotations.NullMarked;
