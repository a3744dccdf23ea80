package org.madrigal.client.routes.internal.analysis;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.wire.smp.PortState;

/** The paths of all adapters to one LID. They merge, so each switch is looked at once. One object is used for LID after LID. */
final class DestinationTree {
    private static final int ON_THE_WAY = -1;
    private static final int BROKEN = -2;

    private final SwitchGraph graph;
    private final ForwardingTables tables;
    private final int[] leaves;

    /** By switch: the links between switches that are left, or one of the two above. It counts only if {@link #visit} is this one. */
    private final int[] hops;

    private final int[] visit;
    private final End[] ends;
    private final int[] stack;

    /** The switches that a whole path leads through. */
    private final int[] used;

    private int usedCount;
    private int visits;
    private int lid;

    /** Where and why paths end too soon. */
    record End(RouteReport.Cause cause, Port at) {}

    DestinationTree(SwitchGraph graph, ForwardingTables tables) {
        this.graph = graph;
        this.tables = tables;
        leaves = IntStream.of(graph.switches)
                .filter(node -> !graph.adapters.get(node).isEmpty())
                .toArray();
        int nodes = graph.next.length;
        hops = new int[nodes];
        visit = new int[nodes];
        ends = new End[nodes];
        stack = new int[graph.switches.length];
        used = new int[graph.switches.length];
    }

    /** The switches that have adapters. */
    int[] leaves() {
        return leaves;
    }

    void follow(Port destination, int toLid) {
        visits++;
        usedCount = 0;
        lid = toLid;
        for (int leaf : leaves) {
            if (visit[leaf] != visits) {
                followFrom(leaf, destination);
            }
        }
    }

    boolean isBroken(int leaf) {
        return hops[leaf] == BROKEN;
    }

    End endOf(int brokenLeaf) {
        return ends[brokenLeaf];
    }

    int hops(int leaf) {
        return hops[leaf];
    }

    int usedCount() {
        return usedCount;
    }

    int used(int at) {
        return used[at];
    }

    int exit(int node) {
        return tables.exit(node, lid);
    }

    private void followFrom(int leaf, Port destination) {
        int depth = 0;
        int node = leaf;
        int last = leaf;
        while (node != SwitchGraph.NONE && visit[node] != visits) {
            visit[node] = visits;
            hops[node] = ON_THE_WAY;
            stack[depth++] = node;
            last = node;
            int exit = exit(node);
            node = exit >= 0 && exit < graph.next[node].length ? graph.next[node][exit] : SwitchGraph.NONE;
        }
        End end = node == SwitchGraph.NONE ? whyItEndsAt(graph.node(last), destination) : endOfJoined(node);
        int left = node == SwitchGraph.NONE ? -1 : hops[node];
        while (depth > 0) {
            int passed = stack[--depth];
            if (end == null) {
                hops[passed] = ++left;
                used[usedCount++] = passed;
            } else {
                hops[passed] = BROKEN;
                ends[passed] = end;
            }
        }
    }

    private @Nullable End endOfJoined(int node) {
        if (hops[node] == ON_THE_WAY) {
            return new End(RouteReport.Cause.FORWARDING_LOOP, graph.node(node).port(exit(node)));
        }
        return hops[node] == BROKEN ? ends[node] : null;
    }

    /** Null if the switch delivers. */
    private @Nullable End whyItEndsAt(Node node, Port destination) {
        int exit = exit(node.index());
        if (!node.hasPort(exit)) {
            return new End(
                    exit == ForwardingTables.UNREAD ? RouteReport.Cause.UNREAD : RouteReport.Cause.NO_ENTRY,
                    node.port(0));
        }
        Port port = node.port(exit);
        if (port.peer().orElse(null) == destination) {
            return null;
        }
        if (exit != 0
                && !port.isLinked()
                && port.info().filter(info -> info.state() == PortState.ACTIVE).isPresent()) {
            return new End(RouteReport.Cause.UNANSWERED, port);
        }
        return new End(
                exit == 0 || SwitchGraph.isActive(port) ? RouteReport.Cause.WRONG_PORT : RouteReport.Cause.DEAD_LINK,
                port);
    }
}
