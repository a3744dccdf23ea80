/** Publishes the attribute types. */
@NullMarked
package org.madrigal.client.cc.internal;

import org.jspecify.annotations.NullMarked;
