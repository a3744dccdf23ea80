/**
 * Addresses, the MAD itself, and the means to declare attributes. Everything here is immutable and may be shared
 * between threads, apart from builders and layouts. Numbers are unsigned unless declared signed, and one that does not fit its field is
 * refused with an {@link IllegalArgumentException}, never cut.
 */
@Export
@Version("1.1.0")
@NullMarked
package org.madrigal.wire;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
