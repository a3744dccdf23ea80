/**
 * The attributes of subnet management. A field holds its code as it is on the wire, in the specification's unit. An
 * entry that a table does not have gives an {@link IndexOutOfBoundsException}.
 */
@Export
@Version("1.1.0")
@NullMarked
package org.madrigal.wire.smp;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
