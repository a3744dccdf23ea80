/** What the launcher and an instance tell each other. */
@NullMarked
package org.madrigal.launcher.internal.control;

import org.jspecify.annotations.NullMarked;
