/** The kept versions of each jar, on disk. */
@NullMarked
package org.madrigal.deployer.internal.store;

import org.jspecify.annotations.NullMarked;
