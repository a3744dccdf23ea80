/** Who answers: the published agents, their versions and the dispatch table. Any thread may use it. */
@NullMarked
package org.madrigal.core.internal.agents;

import org.jspecify.annotations.NullMarked;
