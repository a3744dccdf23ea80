@NullMarked
package org.madrigal.agent.sa.internal;

import org.jspecify.annotations.NullMarked;
