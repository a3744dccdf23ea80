/** The performance client's requests. */
@NullMarked
package org.madrigal.client.pm.internal;

import org.jspecify.annotations.NullMarked;
