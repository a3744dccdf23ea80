/** The mad: commands, on the ports and agents of the instance. */
@NullMarked
package org.madrigal.console.mad.internal;

import org.jspecify.annotations.NullMarked;
