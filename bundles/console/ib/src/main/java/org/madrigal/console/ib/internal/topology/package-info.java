/** ibnetdiscover, iblinkinfo and the lists of nodes. */
@NullMarked
package org.madrigal.console.ib.internal.topology;

import org.jspecify.annotations.NullMarked;
