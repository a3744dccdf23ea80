/** Redirection by ClassPortInfo. {@code Following} is the requester's side, and {@code Serving} the agent's. */
@NullMarked
package org.madrigal.redirect.internal;

import org.jspecify.annotations.NullMarked;
