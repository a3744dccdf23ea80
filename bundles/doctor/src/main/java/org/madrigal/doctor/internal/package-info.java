/** {@code madrigal doctor}. It only reads. */
@NullMarked
package org.madrigal.doctor.internal;

import org.jspecify.annotations.NullMarked;
