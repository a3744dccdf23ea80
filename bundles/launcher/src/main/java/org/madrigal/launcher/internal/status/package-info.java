/** What an instance can tell about its own health. */
@NullMarked
package org.madrigal.launcher.internal.status;

import org.jspecify.annotations.NullMarked;
