/** The checks of the forwarding tables. */
@NullMarked
package org.madrigal.checks.routes.internal;

import org.jspecify.annotations.NullMarked;
