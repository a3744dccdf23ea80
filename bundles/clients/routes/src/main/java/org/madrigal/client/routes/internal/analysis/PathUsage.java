package org.madrigal.client.routes.internal.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;

/**
 * The links that the paths among some adapter ports use, from each to each other's base LID.
 *
 * @param paths by the port that they leave, how many paths use a link. Both directions of each adapter's own cable are there
 * @param broken how many paths do not arrive, or pass a table that could not be read
 */
public record PathUsage(Map<Port, Long> paths, long broken, Optional<Route> brokenExample) {
    private static final int MOST_HOPS = 64;

    /** The ports must have LIDs and cables. It stops if its thread is interrupted. */
    public static PathUsage of(ForwardingTables tables, List<Port> adapters) throws InterruptedException {
        Map<Node, List<Port>> byLeaf = adapters.stream()
                .collect(Collectors.groupingBy(port -> port.peer().orElseThrow().node()));
        Map<Port, Long> paths = new HashMap<>();
        long broken = 0;
        Route example = null;
        for (Port to : adapters) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            paths.put(to, adapters.size() - 1L);
            for (var leaf : byLeaf.entrySet()) {
                List<Port> from = leaf.getValue();
                long count = from.size() - (to.peer().orElseThrow().node() == leaf.getKey() ? 1L : 0L);
                if (count > 0 && !follow(tables, leaf.getKey(), to, exit -> paths.merge(exit, count, Long::sum))) {
                    broken += count;
                    example = new Route(from.get(from.get(0) == to ? 1 : 0), to, to.lid());
                }
            }
        }
        return new PathUsage(paths, broken, Optional.ofNullable(example));
    }

    /** Returns whether the path arrives. Only then are its exits used. */
    private static boolean follow(ForwardingTables tables, Node leaf, Port to, Consumer<Port> use) {
        List<Port> exits = new ArrayList<>();
        Node at = leaf;
        while (at.isSwitch() && exits.size() < MOST_HOPS) {
            int exit = tables.exit(at.index(), to.lid().value());
            if (exit < 1 || !at.hasPort(exit) || !SwitchGraph.isActive(at.port(exit))) {
                return false;
            }
            exits.add(at.port(exit));
            at = at.port(exit).peer().orElseThrow().node();
        }
        boolean arrives = at == to.node()
                && (exits.isEmpty() || exits.get(exits.size() - 1).peer().orElseThrow() == to);
        if (arrives) {
            exits.forEach(use);
        }
        return arrives;
    }
}
