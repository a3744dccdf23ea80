@NullMarked
package org.madrigal.gateway.internal;

import org.jspecify.annotations.NullMarked;
