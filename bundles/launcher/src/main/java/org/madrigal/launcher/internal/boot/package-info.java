/** What runs in an instance outside all bundles, from lib/boot, where no command can stop it. */
@NullMarked
package org.madrigal.launcher.internal.boot;

import org.jspecify.annotations.NullMarked;
