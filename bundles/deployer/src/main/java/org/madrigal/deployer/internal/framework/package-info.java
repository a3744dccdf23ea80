/** Replaces one bundle with another in the OSGi framework, or leaves the first as it was. */
@NullMarked
package org.madrigal.deployer.internal.framework;

import org.jspecify.annotations.NullMarked;
