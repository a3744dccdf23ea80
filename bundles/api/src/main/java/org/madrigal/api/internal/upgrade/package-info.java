/** How the deployer asks the core to replace one bundle's agents with another's, all or none. */
@NullMarked
package org.madrigal.api.internal.upgrade;

import org.jspecify.annotations.NullMarked;
