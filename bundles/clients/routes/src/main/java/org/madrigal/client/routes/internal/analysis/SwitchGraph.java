package org.madrigal.client.routes.internal.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortState;

/** The active links between a topology's switches, and the adapters on each, in arrays by {@link Node#index}. */
final class SwitchGraph {
    static final int NONE = -1;

    private static final int FAR = Byte.MAX_VALUE;

    final Topology topology;
    final int[] switches;

    /** By switch and port: the switch at the other end of an active link, or {@link #NONE}. */
    final int[][] next;

    /** The adapter ports that can send, on each switch. */
    final List<List<Port>> adapters = new ArrayList<>();

    /** The adapter ports with a cable that were not reached, have no LID, or whose link is not active. */
    final List<Port> unusable = new ArrayList<>();

    int usableCount;

    SwitchGraph(Topology topology) {
        this.topology = topology;
        switches =
                topology.nodes(NodeType.SWITCH).stream().mapToInt(Node::index).toArray();
        next = new int[topology.nodes().size()][];
        topology.nodes().forEach(node -> adapters.add(new ArrayList<>(0)));
        for (Node node : topology.nodes()) {
            if (node.isSwitch()) {
                next[node.index()] = IntStream.rangeClosed(0, node.portCount())
                        .map(number -> switchBehind(node.port(number)))
                        .toArray();
            } else if (node.type() == NodeType.CA) {
                node.ports().stream().filter(Port::isLinked).forEach(this::addAdapter);
            }
        }
    }

    static boolean isActive(Port port) {
        return port.isLinked()
                && Stream.of(port, port.peer().orElseThrow())
                        .allMatch(end -> end.info()
                                .map(info -> info.state() == PortState.ACTIVE)
                                .orElse(true));
    }

    Node node(int index) {
        return topology.nodes().get(index);
    }

    /** How many links between switches each switch is from this one. */
    byte[] distancesFrom(int start) {
        var hops = new byte[next.length];
        Arrays.fill(hops, (byte) FAR);
        hops[start] = 0;
        var queue = new int[switches.length];
        queue[0] = start;
        for (int head = 0, end = 1; head < end; head++) {
            for (int neighbour : next[queue[head]]) {
                if (neighbour != NONE && hops[neighbour] > hops[queue[head]] + 1) {
                    hops[neighbour] = (byte) (hops[queue[head]] + 1);
                    queue[end++] = neighbour;
                }
            }
        }
        return hops;
    }

    private static int switchBehind(Port port) {
        return port.peer()
                .filter(peer -> peer.node().isSwitch() && isActive(port))
                .map(peer -> peer.node().index())
                .orElse(NONE);
    }

    private void addAdapter(Port port) {
        if (isActive(port) && port.lid().isUnicast() && port.route().isPresent()) {
            adapters.get(port.peer().orElseThrow().node().index()).add(port);
            usableCount++;
        } else {
            unusable.add(port);
        }
    }
}
