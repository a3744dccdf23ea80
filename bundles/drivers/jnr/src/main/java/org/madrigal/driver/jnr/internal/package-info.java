/** The system calls that our own drivers share. */
@NullMarked
package org.madrigal.driver.jnr.internal;

import org.jspecify.annotations.NullMarked;
