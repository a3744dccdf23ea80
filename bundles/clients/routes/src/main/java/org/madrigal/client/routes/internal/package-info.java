/** Reads forwarding tables, and follows paths through them. */
@NullMarked
package org.madrigal.client.routes.internal;

import org.jspecify.annotations.NullMarked;
