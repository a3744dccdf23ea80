/** Connects the files and the checks to Config Admin, and reports what is wrong. */
@NullMarked
package org.madrigal.settings.internal;

import org.jspecify.annotations.NullMarked;
