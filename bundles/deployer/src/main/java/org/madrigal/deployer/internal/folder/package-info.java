/** Finds the jars that come, change and go in deploy/. */
@NullMarked
package org.madrigal.deployer.internal.folder;

import org.jspecify.annotations.NullMarked;
