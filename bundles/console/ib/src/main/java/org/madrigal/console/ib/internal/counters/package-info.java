/** perfquery and ibqueryerrors. */
@NullMarked
package org.madrigal.console.ib.internal.counters;

import org.jspecify.annotations.NullMarked;
