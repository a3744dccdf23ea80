package org.madrigal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyWriter;

/** What holds of any topology that a reader gives. */
final class Topologies {
    private Topologies() {}

    static String dump(Topology topology, TopologyWriter writer) throws IOException {
        var text = new StringBuilder();
        writer.write(topology, LocalDateTime.of(2026, 1, 1, 0, 0), text);
        return text.toString();
    }

    static void isSound(Topology topology) {
        for (Node node : topology.nodes()) {
            Oracles.isPlain(node.toString());
            assertThat(topology.node(node.guid())).containsSame(node);
            for (Port port : node.ports()) {
                port.peer().ifPresent(peer -> assertThat(peer.peer()).containsSame(port));
            }
        }
    }

    /** Each node, and each end of a cable with its addresses and rate. */
    static List<String> cabling(Topology topology) {
        return topology.nodes().stream()
                .map(node -> node.id()
                        + node.ports().stream()
                                .filter(Port::isLinked)
                                .map(port ->
                                        end(port) + " to " + end(port.peer().orElseThrow()))
                                .toList())
                .sorted()
                .toList();
    }

    private static String end(Port port) {
        return port.node().id() + "/" + port.number() + " " + port.guid() + " " + port.lid() + " " + port.width()
                + port.speed();
    }
}
