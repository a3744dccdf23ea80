/** What a configuration type says about its settings that a metatype description cannot. */
@NullMarked
package org.madrigal.api.internal.setting;

import org.jspecify.annotations.NullMarked;
