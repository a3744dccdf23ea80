/** What is wrong with the instance itself, as opposed to its fabric. */
@NullMarked
package org.madrigal.api.internal.problem;

import org.jspecify.annotations.NullMarked;
