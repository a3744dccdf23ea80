/** What the core knows of another bundle's service, and the queues that keep its code off the event loop. */
@NullMarked
package org.madrigal.core.internal.hosting;

import org.jspecify.annotations.NullMarked;
