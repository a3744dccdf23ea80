/** Holds a build to the API of an earlier one. japicmp finds the changes, and OSGi's rules say which are breaks. */
@NullMarked
package org.madrigal.apicheck;

import org.jspecify.annotations.NullMarked;
