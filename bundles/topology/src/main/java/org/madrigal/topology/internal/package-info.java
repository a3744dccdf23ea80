/** Parses topology files into records. It knows nothing of the model, which the exported package builds from them. */
@NullMarked
package org.madrigal.topology.internal;

import org.jspecify.annotations.NullMarked;
