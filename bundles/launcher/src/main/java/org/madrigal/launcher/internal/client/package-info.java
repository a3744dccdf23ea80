/** The program behind bin/madrigal. */
@NullMarked
package org.madrigal.launcher.internal.client;

import org.jspecify.annotations.NullMarked;
