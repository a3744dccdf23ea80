/** An open device, its ports and their queue pairs. Unless a member says otherwise, only the event loop touches it. */
@NullMarked
package org.madrigal.core.internal.device;

import org.jspecify.annotations.NullMarked;
