/** ibroute, dump_fts and ibtracert. */
@NullMarked
package org.madrigal.console.ib.internal.routes;

import org.jspecify.annotations.NullMarked;
