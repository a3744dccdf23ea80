/** What a swept topology says of a port. */
@NullMarked
package org.madrigal.monitor.internal.ports;

import org.jspecify.annotations.NullMarked;
