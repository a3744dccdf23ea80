/** Keeps each jar in deploy/, or else its last good version, running. */
@NullMarked
package org.madrigal.deployer.internal;

import org.jspecify.annotations.NullMarked;
