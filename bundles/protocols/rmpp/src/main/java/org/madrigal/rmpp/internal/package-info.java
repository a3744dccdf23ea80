/** The reliable multi-packet protocol. All but the {@code Budget} belongs to one queue pair and runs on its event loop. */
@NullMarked
package org.madrigal.rmpp.internal;

import org.jspecify.annotations.NullMarked;
