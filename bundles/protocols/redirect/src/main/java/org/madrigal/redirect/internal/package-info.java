/** Redirection by ClassPortInfo. {@code RedirectionService} follows redirects, and {@code RedirectHandlers} makes them. */
@NullMarked
package org.madrigal.redirect.internal;

import org.jspecify.annotations.NullMarked;
