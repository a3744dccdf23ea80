/** Puts the stages together for one configured port, and gives other bundles their views of it. */
@NullMarked
package org.madrigal.core.internal.port;

import org.jspecify.annotations.NullMarked;
