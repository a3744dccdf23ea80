/** QP0 and QP1, which the kernel owns. */
@NullMarked
package org.madrigal.driver.verbs.internal.umad;

import org.jspecify.annotations.NullMarked;
