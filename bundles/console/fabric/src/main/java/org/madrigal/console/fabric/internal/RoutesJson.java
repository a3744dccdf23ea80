package org.madrigal.console.fabric.internal;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.routes.internal.analysis.Route;
import org.madrigal.client.routes.internal.analysis.RouteReport;
import org.madrigal.console.internal.text.Text;
import org.madrigal.monitor.End;
import org.madrigal.topology.Topology;
import org.madrigal.wire.smp.NodeType;

/**
 * A {@link RouteReport}, as {@code --json} prints it.
 *
 * @param incomplete what discovery or the reading of tables missed
 */
record RoutesJson(
        int switches,
        long paths,
        long missingPaths,
        long unknownPaths,
        List<Break> breaks,
        long longPaths,
        @Nullable Detour longestDetour,
        List<Load> unevenLinks,
        List<List<Step>> creditLoops,
        boolean virtualLanesConsidered,
        int multicastGroups,
        List<RouteReport.MulticastFault> multicastFaults,
        List<String> incomplete) {

    static RoutesJson of(Topology topology, RouteReport report, List<String> incomplete) {
        return new RoutesJson(
                topology.nodes(NodeType.SWITCH).size(),
                report.paths(),
                report.missingPaths(),
                report.unknownPaths(),
                report.breaks().stream()
                        .map(it -> new Break(
                                Text.word(it.cause()).replace('_', '-'),
                                End.of(it.at()),
                                it.paths(),
                                it.example().map(Example::of).orElse(null)))
                        .toList(),
                report.longPaths(),
                report.longest()
                        .map(it -> new Detour(it.hops(), it.shortest(), Example.of(it.route())))
                        .orElse(null),
                report.unevenLinks().stream()
                        .map(it -> new Load(
                                End.of(it.exit()),
                                End.of(it.exit().peer().orElseThrow()),
                                it.destinations(),
                                Math.round(it.evenShare())))
                        .toList(),
                report.creditLoops().stream()
                        .map(loop -> loop.stream()
                                .map(it -> new Step(End.of(it.exit()), Example.of(it.route())))
                                .toList())
                        .toList(),
                false,
                report.multicastGroups(),
                report.multicastFaults(),
                incomplete);
    }

    /** Whether every path is known to arrive, and none can deadlock. Long paths and uneven load cost only speed. */
    boolean sound() {
        return Stream.of(breaks, creditLoops, multicastFaults, incomplete).allMatch(List::isEmpty);
    }

    record Example(End from, End to, int fromLid, int toLid, String command) {
        static Example of(Route route) {
            return new Example(
                    End.of(route.from()),
                    End.of(route.to()),
                    route.from().lid().value(),
                    route.lid().value(),
                    route.command());
        }

        @Override
        public String toString() {
            return command;
        }
    }

    record Break(String cause, End at, long paths, @Nullable Example example) {}

    record Detour(int hops, int shortest, Example example) {}

    record Load(End exit, End peer, int destinations, long evenShare) {}

    record Step(End exit, Example example) {}
}
