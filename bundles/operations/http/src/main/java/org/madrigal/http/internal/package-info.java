@NullMarked
package org.madrigal.http.internal;

import org.jspecify.annotations.NullMarked;
