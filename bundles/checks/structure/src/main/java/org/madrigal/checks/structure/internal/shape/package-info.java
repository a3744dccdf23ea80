/** Works out from the cabling and the names what a fabric was meant to be. */
@NullMarked
package org.madrigal.checks.structure.internal.shape;

import org.jspecify.annotations.NullMarked;
