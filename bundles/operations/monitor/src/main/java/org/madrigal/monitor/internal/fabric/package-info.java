/** What discovery finds, together with what is remembered. */
@NullMarked
package org.madrigal.monitor.internal.fabric;

import org.jspecify.annotations.NullMarked;
