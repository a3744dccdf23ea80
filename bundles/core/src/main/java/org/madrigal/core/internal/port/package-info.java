/** The way of a MAD through a port. Unless a member says otherwise, only the event loop touches it. */
@NullMarked
package org.madrigal.core.internal.port;

import org.jspecify.annotations.NullMarked;
