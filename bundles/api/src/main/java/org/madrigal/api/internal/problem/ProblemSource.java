package org.madrigal.api.internal.problem;

import java.util.List;

/** A whiteboard service. Its problems are shown by {@code madrigal status}, the metrics and the page. */
@FunctionalInterface
public interface ProblemSource {
    /** Those that stand now. Any thread may ask, and the answer must not block. */
    List<InstanceProblem> problems();
}
