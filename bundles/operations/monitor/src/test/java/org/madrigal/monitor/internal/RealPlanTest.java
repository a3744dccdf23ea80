package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.madrigal.monitor.Finding;
import org.madrigal.testsupport.SharedFolder;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyReader;
import org.madrigal.topology.internal.names.NodeNames;

/** Plans of a real pod, in which 69 adapters share a factory's name and each switch has an aggregation node. */
class RealPlanTest {
    private final Path dump = SharedFolder.file("topologies/dgx-ndr-622.topo");
    private Bench bench;

    @BeforeEach
    void open(@TempDir Path folder) {
        bench = new Bench("sim:" + dump, folder);
    }

    @AfterEach
    void close() {
        bench.close();
    }

    @Test
    void aReplacedLeafIsNoFinding() throws IOException {
        bench.subnet.savePlan(read(Files.readString(dump).replace("2c5eab0300b87b40", "2c5eab0300000040")));

        assertThat(mismatches()).isZero();
    }

    @Test
    void aPlanWithoutGuidsHasNoFinding() throws IOException {
        var net = new StringBuilder();
        for (Node node : read(Files.readString(dump)).nodes()) {
            net.append("\n%s %d \"%s\"\n".formatted(node.isSwitch() ? "Switch" : "Hca", node.portCount(), id(node)));
            for (Port port : node.ports()) {
                port.peer()
                        .ifPresent(peer -> net.append(
                                "[%d] \"%s\"[%d]\n".formatted(port.number(), id(peer.node()), peer.number())));
            }
        }
        bench.subnet.savePlan(read(net.toString()));

        assertThat(mismatches()).isZero();
    }

    /** A net file needs a name of its own for each node. */
    private static String id(Node node) {
        return node.isSwitch() || node.name().contains("-dgx-")
                ? NodeNames.host(node) + node.name().replaceFirst("^\\S*", "")
                : "node" + node.index();
    }

    private long mismatches() {
        return bench.sweep().findings().stream()
                .filter(finding -> finding.kind() == Finding.Kind.PLAN_MISMATCH)
                .count();
    }

    private static Topology read(String text) throws IOException {
        return TopologyReader.read(
                "plan", new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), warning -> {});
    }
}
