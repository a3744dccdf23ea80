/** What stands in for the OSGi service registry where there is no container. */
@NullMarked
package org.madrigal.embedded.internal;

import org.jspecify.annotations.NullMarked;
