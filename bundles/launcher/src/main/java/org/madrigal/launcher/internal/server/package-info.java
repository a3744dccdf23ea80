/** The launcher's end inside an instance. */
@NullMarked
package org.madrigal.launcher.internal.server;

import org.jspecify.annotations.NullMarked;
