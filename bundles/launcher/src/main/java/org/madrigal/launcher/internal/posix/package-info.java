/** Makes Karaf's head, tail and their kin take what people type, and fail in plain words. */
@NullMarked
package org.madrigal.launcher.internal.posix;

import org.jspecify.annotations.NullMarked;
