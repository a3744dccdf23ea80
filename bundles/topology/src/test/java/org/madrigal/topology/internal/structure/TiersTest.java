package org.madrigal.topology.internal.structure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.testsupport.SharedFolder;
import org.madrigal.topology.FatTree;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyReader;

class TiersTest {
    @Test
    void aFatTreeHasHostsLeavesSpinesAndCores() {
        Topology tree = FatTree.of(4);

        assertThat(tiers(tree, "host")).containsOnly(0);
        assertThat(tiers(tree, "leaf")).containsOnly(1);
        assertThat(tiers(tree, "spine")).containsOnly(2);
        assertThat(tiers(tree, "core")).containsOnly(3);
    }

    @Test
    void theAggregationNodeInEverySwitchOfARealFabricMakesNoneALeaf() throws IOException {
        Path dump = SharedFolder.file("topologies/selene-5007.topo");
        Topology selene = TopologyReader.read(dump, warning -> {});

        assertThat(tiers(selene, ";LG")).hasSize(200).containsOnly(1);
        assertThat(tiers(selene, "CSPINE")).hasSize(320).containsOnly(2);
        assertThat(tiers(selene, "CCORE")).hasSize(140).containsOnly(3);
        assertThat(tiers(selene, "MSPINE")).containsOnly(2);
        assertThat(tiers(selene, "MLG")).containsOnly(1);
    }

    @Test
    void aSpineWithAManagementHostIsStillASpine() throws IOException {
        StringBuilder net =
                new StringBuilder("Hca 1 \"manager\"\n[1] \"spine\"[10]\n\nSwitch 10 \"spine\"\n[10] \"manager\"[1]\n");
        for (int i = 1; i <= 9; i++) {
            net.append("[%d] \"leaf%1$d\"[1]\n".formatted(i));
        }
        for (int i = 1; i <= 9; i++) {
            net.append("\nSwitch 2 \"leaf%d\"\n[1] \"spine\"[%1$d]\n[2] \"host%1$d\"[1]\n".formatted(i));
            net.append("\nHca 1 \"host%d\"\n[1] \"leaf%1$d\"[2]\n".formatted(i));
        }

        assertThat(tiers(read(net.toString()), "spine")).containsExactly(2);
    }

    @Test
    void aLeafWithNoHostsIsNotTakenForACore() throws IOException {
        Topology fabric = read("""
                Hca 1 "host"
                [1] "leaf"[1]

                Switch 2 "leaf"
                [1] "host"[1]
                [2] "spine"[1]

                Switch 2 "spine"
                [1] "leaf"[2]
                [2] "empty"[1]

                Switch 2 "empty"
                [1] "spine"[2]
                """);

        assertThat(Tiers.of(fabric)).containsExactly(0, 1, 2, 1);
    }

    @Test
    void switchesWithNoHostsAreAllLeaves() throws IOException {
        Topology pair = read("Switch 2 \"s1\"\n[1] \"s2\"[1]\n\nSwitch 2 \"s2\"\n[1] \"s1\"[1]\n");

        assertThat(Tiers.of(pair)).containsExactly(1, 1);
    }

    private static Topology read(String net) throws IOException {
        return TopologyReader.read("test.net", new ByteArrayInputStream(net.getBytes(UTF_8)), warning -> {});
    }

    private static List<Integer> tiers(Topology topology, String namePart) {
        int[] tiers = Tiers.of(topology);
        return topology.nodes().stream()
                .filter(node -> node.name().contains(namePart))
                .map(node -> tiers[node.index()])
                .toList();
    }
}
