@NullMarked
package org.madrigal.web.internal;

import org.jspecify.annotations.NullMarked;
