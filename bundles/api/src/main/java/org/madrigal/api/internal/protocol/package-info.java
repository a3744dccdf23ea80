/** The steps that the core leaves to protocol bundles. Calls are made on the event loop, and must not block. */
@NullMarked
package org.madrigal.api.internal.protocol;

import org.jspecify.annotations.NullMarked;
