package org.madrigal.client.routes.internal.analysis;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Counts the destinations that leave by each link between switches, beside the share that even spreading would give it. */
final class LinkLoads {
    /** A link is uneven at twice its share, and so many destinations more, since small counts cannot be spread. */
    private static final int LEAST_EXCESS = 4;

    private final SwitchGraph graph;
    private final int[][] carried;
    private final double[][] even;

    /** By switch: the destinations on the present leaf that it has forwarded. */
    private final int[] pending;

    LinkLoads(SwitchGraph graph) {
        this.graph = graph;
        carried = new int[graph.next.length][];
        even = new double[graph.next.length][];
        pending = new int[graph.next.length];
        for (int node : graph.switches) {
            carried[node] = new int[graph.next[node].length];
            even[node] = new double[graph.next[node].length];
        }
    }

    void add(DestinationTree tree) {
        for (int at = 0; at < tree.usedCount(); at++) {
            int node = tree.used(at);
            if (tree.hops(node) > 0) {
                carried[node][tree.exit(node)]++;
                pending[node]++;
            }
        }
    }

    /** Comes after the destinations of each leaf, which all have the same shortest ways. */
    void endLeaf(byte[] distances) {
        for (int node : graph.switches) {
            int[] next = graph.next[node];
            int ways = 0;
            for (int port = 0; pending[node] > 0 && port < next.length; port++) {
                ways += isCloser(next[port], node, distances) ? 1 : 0;
            }
            for (int port = 0; ways > 0 && port < next.length; port++) {
                even[node][port] += isCloser(next[port], node, distances) ? (double) pending[node] / ways : 0;
            }
            pending[node] = 0;
        }
    }

    List<RouteReport.LinkLoad> uneven() {
        return IntStream.of(graph.switches)
                .boxed()
                .flatMap(node -> graph.node(node).ports().stream()
                        .map(port -> new RouteReport.LinkLoad(
                                port, carried[node][port.number()], even[node][port.number()])))
                .filter(load -> load.destinations() >= Math.max(2 * load.evenShare(), load.evenShare() + LEAST_EXCESS))
                .sorted(Comparator.comparingDouble(load -> load.evenShare() - load.destinations()))
                .toList();
    }

    private static boolean isCloser(int neighbour, int node, byte[] distances) {
        return neighbour != SwitchGraph.NONE && distances[neighbour] < distances[node];
    }
}
