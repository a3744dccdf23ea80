package org.madrigal.client.routes.internal.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.IntStream;
import org.madrigal.topology.Port;
import org.madrigal.wire.Lid;

/**
 * Which links between switches wait for which. A packet that holds a buffer on one link needs credit on the next, so a cycle among them can
 * deadlock the fabric (Dally and Seitz). All traffic is taken to share one virtual lane.
 */
final class ChannelDependencies {
    private final SwitchGraph graph;
    private final ForwardingTables tables;
    private final int[] firstChannel;
    private final Port[] exits;

    /** By channel, and port of the switch that it leads to: a LID whose packets go on by that port, or 0. */
    private final char[][] lids;

    ChannelDependencies(SwitchGraph graph, ForwardingTables tables) {
        this.graph = graph;
        this.tables = tables;
        firstChannel = new int[graph.next.length];
        List<Port> all = new ArrayList<>();
        for (int node : graph.switches) {
            firstChannel[node] = all.size();
            IntStream.range(0, graph.next[node].length)
                    .forEach(number -> all.add(graph.node(node).port(number)));
        }
        exits = all.toArray(Port[]::new);
        lids = new char[exits.length][];
        Arrays.fill(lids, new char[0]);
    }

    /** Adds the whole paths of a tree. */
    void add(DestinationTree tree, int lid) {
        for (int at = 0; at < tree.usedCount(); at++) {
            int node = tree.used(at);
            if (tree.hops(node) >= 2) {
                int exit = tree.exit(node);
                int following = graph.next[node][exit];
                int channel = firstChannel[node] + exit;
                if (lids[channel].length == 0) {
                    lids[channel] = new char[graph.next[following].length];
                }
                lids[channel][tree.exit(following)] = (char) lid;
            }
        }
    }

    /** A short cycle for each set of channels that all wait for each other. */
    List<List<RouteReport.Dependency>> loops() {
        List<List<RouteReport.Dependency>> loops = new ArrayList<>();
        for (BitSet knot : StrongComponents.of(exits.length, this::successors)) {
            List<Integer> cycle = shortestCycle(knot);
            loops.add(IntStream.range(0, cycle.size())
                    .mapToObj(step -> dependency(cycle.get(step), cycle.get((step + 1) % cycle.size())))
                    .toList());
        }
        return loops;
    }

    private int[] successors(int channel) {
        char[] onward = lids[channel];
        return IntStream.range(0, onward.length)
                .filter(port -> onward[port] != 0)
                .map(port ->
                        firstChannel[exits[channel].peer().orElseThrow().node().index()] + port)
                .toArray();
    }

    private List<Integer> shortestCycle(BitSet knot) {
        int start = knot.nextSetBit(0);
        Map<Integer, Integer> cameFrom = new HashMap<>();
        Queue<Integer> queue = new ArrayDeque<>(List.of(start));
        while (!cameFrom.containsKey(start)) {
            int channel = queue.remove();
            for (int next : successors(channel)) {
                if (knot.get(next) && cameFrom.putIfAbsent(next, channel) == null) {
                    queue.add(next);
                }
            }
        }
        Deque<Integer> cycle = new ArrayDeque<>();
        int channel = start;
        do {
            channel = Objects.requireNonNull(cameFrom.get(channel));
            cycle.push(channel);
        } while (channel != start);
        return List.copyOf(cycle);
    }

    private RouteReport.Dependency dependency(int channel, int next) {
        Lid lid = Lid.of(lids[channel][exits[next].number()]);
        int leaf = IntStream.of(graph.switches)
                .filter(node -> !graph.adapters.get(node).isEmpty()
                        && passes(node, lid.value(), exits[channel].node().index()))
                .findFirst()
                .orElseThrow();
        return new RouteReport.Dependency(
                exits[channel],
                new Route(
                        graph.adapters.get(leaf).get(0),
                        graph.topology.port(lid).orElseThrow(),
                        lid));
    }

    private boolean passes(int from, int lid, int wanted) {
        int node = from;
        for (int hops = 0; node != wanted && node != SwitchGraph.NONE && hops < graph.switches.length; hops++) {
            int exit = tables.exit(node, lid);
            node = exit >= 0 && exit < graph.next[node].length ? graph.next[node][exit] : SwitchGraph.NONE;
        }
        return node == wanted;
    }
}
