package org.madrigal.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.wire.smp.NodeType;

class FatTreeTest {
    @ParameterizedTest
    @CsvSource({"2, 5, 2, 6", "4, 20, 16, 48", "56, 3920, 43904, 131712"})
    void everyPortIsLinkedAndEveryNodeHasItsOwnLidAndName(int radix, int switches, int hosts, int links) {
        Topology tree = FatTree.of(radix);

        assertThat(tree.nodes(NodeType.SWITCH)).hasSize(switches);
        assertThat(tree.nodes(NodeType.CA)).hasSize(hosts);
        assertThat(tree.linkCount()).isEqualTo(links);
        assertThat(tree.nodes()).allMatch(node -> node.ports().stream().allMatch(Port::isLinked));
        assertThat(tree.nodes())
                .allMatch(node -> tree.port(node.mainPort().lid()).orElseThrow().node() == node);
        assertThat(tree.nodes().stream().map(Node::name).distinct().count()).isEqualTo(switches + hosts);
    }

    @Test
    void eachTierLinksToTheNext() {
        Topology tree = FatTree.of(4);

        assertThat(tree.origin()).hasToString("H-0200000000000010 \"host-00001\" port 1");
        assertThat(peers(tree, "leaf-02-01")).containsExactly("host-00005", "host-00006", "spine-02-01", "spine-02-02");
        assertThat(peers(tree, "spine-02-02")).containsExactly("leaf-02-01", "leaf-02-02", "core-003", "core-004");
        assertThat(peers(tree, "core-003")).containsExactly("spine-01-02", "spine-02-02", "spine-03-02", "spine-04-02");
    }

    @Test
    void savesAndReloads() throws IOException {
        String text = Texts.write(FatTree.of(8));

        assertThat(Texts.write(Texts.read(text))).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 58})
    void refusesARadixThatIsOddOrOutgrowsASubnet(int radix) {
        assertThatThrownBy(() -> FatTree.of(radix))
                .hasMessage("a fat tree's k is an even number from 2 to 56, not " + radix);
    }

    private static Stream<String> peers(Topology tree, String name) {
        return tree.find(name).get(0).ports().stream()
                .map(port -> port.peer().orElseThrow().node().name());
    }
}
