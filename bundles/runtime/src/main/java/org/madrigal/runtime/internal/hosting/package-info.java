/** The one way to run others' code: behind a bounded queue or a time limit, with any Throwable caught. */
@NullMarked
package org.madrigal.runtime.internal.hosting;

import org.jspecify.annotations.NullMarked;
