@NullMarked
package org.madrigal.capture.internal;

import org.jspecify.annotations.NullMarked;
