@NullMarked
package org.madrigal.client.discovery.internal;

import org.jspecify.annotations.NullMarked;
