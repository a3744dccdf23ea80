package org.madrigal.client.routes.internal.analysis;

import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.wire.Lid;

/** Follows the paths to every LID of every adapter port. A pair with LMC has no path if one of its destination's LIDs has none. */
public final class RouteAnalysis {
    private final SwitchGraph graph;
    private final DestinationTree tree;
    private final ChannelDependencies dependencies;
    private final LinkLoads loads;
    private final Map<Place, RouteReport.Break> breaks = new LinkedHashMap<>();

    /** By leaf: whether its paths to the present destination have been counted as broken. */
    private final BitSet counted = new BitSet();

    private long longPaths;
    private RouteReport.@Nullable Detour longest;

    private record Place(RouteReport.Cause cause, Node node) {}

    private RouteAnalysis(ForwardingTables tables) {
        graph = new SwitchGraph(tables.topology());
        tree = new DestinationTree(graph, tables);
        dependencies = new ChannelDependencies(graph, tables);
        loads = new LinkLoads(graph);
    }

    /** It takes seconds on the largest fabrics, and stops if its thread is interrupted. */
    public static RouteReport of(ForwardingTables tables) throws InterruptedException {
        var analysis = new RouteAnalysis(tables);
        analysis.followAll();
        long ports = (long) analysis.graph.usableCount + analysis.graph.unusable.size();
        return new RouteReport(
                ports * (ports - 1),
                analysis.breaks.values().stream()
                        .sorted(Comparator.comparingLong(RouteReport.Break::paths)
                                .reversed())
                        .toList(),
                analysis.longPaths,
                Optional.ofNullable(analysis.longest),
                analysis.loads.uneven(),
                analysis.dependencies.loops(),
                tables.multicast().size(),
                MulticastTrees.faults(tables));
    }

    private void followAll() throws InterruptedException {
        for (Port port : graph.unusable) {
            // To and from each usable port, and to each other unusable one.
            long pairs = 2L * graph.usableCount + graph.unusable.size() - 1;
            addBreak(RouteReport.Cause.UNUSABLE_PORT, port, pairs, Optional.empty());
        }
        for (int leaf : tree.leaves()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            byte[] distances = graph.distancesFrom(leaf);
            graph.adapters.get(leaf).forEach(destination -> followTo(destination, distances));
            loads.endLeaf(distances);
        }
    }

    private void followTo(Port destination, byte[] distances) {
        counted.clear();
        int base = destination.lid().value();
        for (int lid = base; lid < base + (1 << destination.lmc()); lid++) {
            tree.follow(destination, lid);
            dependencies.add(tree, lid);
            loads.add(tree);
            for (int leaf : tree.leaves()) {
                if (tree.isBroken(leaf) ? !counted.get(leaf) : lid == base && tree.hops(leaf) > distances[leaf]) {
                    count(leaf, destination, Lid.of(lid), distances[leaf]);
                }
            }
        }
    }

    private void count(int leaf, Port destination, Lid lid, int shortest) {
        List<Port> sources = graph.adapters.get(leaf);
        int pairs = sources.size() - (destination.peer().orElseThrow().node().index() == leaf ? 1 : 0);
        if (pairs == 0) {
            return;
        }
        var route = new Route(sources.get(sources.get(0) == destination ? 1 : 0), destination, lid);
        if (tree.isBroken(leaf)) {
            counted.set(leaf);
            addBreak(tree.endOf(leaf).cause(), tree.endOf(leaf).at(), pairs, Optional.of(route));
            return;
        }
        longPaths += pairs;
        if (longest == null || tree.hops(leaf) - shortest > longest.hops() - longest.shortest()) {
            longest = new RouteReport.Detour(route, tree.hops(leaf), shortest);
        }
    }

    private void addBreak(RouteReport.Cause cause, Port at, long pairs, Optional<Route> example) {
        breaks.merge(
                new Place(cause, at.node()),
                new RouteReport.Break(cause, at, pairs, example),
                (first, more) -> new RouteReport.Break(cause, first.at(), first.paths() + pairs, first.example()));
    }
}
