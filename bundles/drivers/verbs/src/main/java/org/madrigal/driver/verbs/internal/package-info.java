/** The driver of verbs: ports: QP0 and QP1 through libibumad, further queue pairs through libibverbs. */
@NullMarked
package org.madrigal.driver.verbs.internal;

import org.jspecify.annotations.NullMarked;
