/** The way out: transactions, windows, retries, Busy and redirects. Unless a member says otherwise, only the event loop touches it. */
@NullMarked
package org.madrigal.core.internal.send;

import org.jspecify.annotations.NullMarked;
