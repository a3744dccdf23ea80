package org.madrigal.web.internal;

import org.madrigal.api.internal.problem.InstanceProblem;

record ProblemJson(String kind, String subject, String source, String cause) {
    static ProblemJson of(InstanceProblem problem) {
        return new ProblemJson(problem.kind().label(), problem.subject(), problem.source(), problem.cause());
    }
}
