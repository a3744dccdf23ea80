@NullMarked
package org.madrigal.client.sa.internal;

import org.jspecify.annotations.NullMarked;
