package org.madrigal.console;

import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.InstanceProblem.Kind;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.wire.Printable;

/** Notes which services a command asks for, to tell its user of mistakes in the settings behind them. */
final class SettingWarnings {
    /** The PIDs by the name of the service, so that this bundle needs none of their classes. */
    private static final Map<String, List<String>> SETTINGS = Map.of(
            "org.madrigal.api.status.Platform",
            List.of("org.madrigal.core", "org.madrigal.port"),
            "org.madrigal.api.nodes.NodeResolver",
            List.of("org.madrigal.names"),
            "org.madrigal.client.discovery.MKeySource",
            List.of("org.madrigal.keys"),
            "org.madrigal.client.discovery.NodeFinder",
            List.of("org.madrigal.names"),
            "org.madrigal.monitor.Monitor",
            List.of("org.madrigal.monitor"),
            "org.madrigal.client.sa.SaClient",
            List.of("org.madrigal.client.sa", "org.madrigal.agent.sa", "org.madrigal.rmpp"));

    private final Set<String> pids = ConcurrentHashMap.newKeySet();

    /** Leaves out a mistake that the command's own line of failure names. */
    void print(Invocation invocation, String failure) {
        PrintStream err = invocation.err();
        invocation.services(ProblemSource.class).stream()
                .filter(ProblemSource::judgesSettings)
                .flatMap(source -> source.problems().stream())
                .filter(problem -> concerns(problem) && !failure.contains(problem.cause()))
                .forEach(problem -> err.println(Printable.of("warning: " + problem.source() + ": " + problem.cause())));
        err.flush();
    }

    void note(Class<?> type) {
        pids.addAll(SETTINGS.getOrDefault(type.getName(), List.of()));
    }

    /** The PID of one of a factory's configurations starts with the factory's. */
    private boolean concerns(InstanceProblem problem) {
        return (problem.kind() == Kind.BAD_SETTING || problem.kind() == Kind.UNKNOWN_SETTING)
                && pids.stream().anyMatch(problem.subject()::startsWith);
    }
}
