/** The way in: validation, SMI and RMPP, then a transaction or an agent. Only the event loop touches it. */
@NullMarked
package org.madrigal.core.internal.receive;

import org.jspecify.annotations.NullMarked;
