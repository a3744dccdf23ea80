/** Reads the files of etc/ once they are whole. */
@NullMarked
package org.madrigal.settings.internal.file;

import org.jspecify.annotations.NullMarked;
