package org.madrigal.api.internal.problem;

import java.util.List;

/** A whiteboard service. Its problems are shown by {@code madrigal status}, the metrics and the page. */
@FunctionalInterface
public interface ProblemSource {
    /** Those that stand now. Any thread may ask, and the answer must not block. */
    List<InstanceProblem> problems();

    /** False if none of its problems is ever about a setting. Each command asks all the other sources. */
    default boolean judgesSettings() {
        return true;
    }
}
