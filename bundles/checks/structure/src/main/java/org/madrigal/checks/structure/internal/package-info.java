/** The checks that compare each switch, host and link with its like. */
@NullMarked
package org.madrigal.checks.structure.internal;

import org.jspecify.annotations.NullMarked;
