package org.madrigal.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** The stock tools' side of the format is tested against them, in the integration tests. */
class TopologyCacheTest {
    @TempDir
    Path folder;

    /** A switch that gave no SwitchInfo, an adapter that gave nothing but its NodeInfo, and a port past 127. */
    private static Topology partial() {
        TopologyBuilder builder = Topology.builder();
        Node leaf = builder.add(node(NodeType.SWITCH, 0x10, 200));
        Node host = builder.add(node(NodeType.CA, 0x20, 2));
        builder.describe(leaf, NodeDescription.of("leaf")).lid(leaf.port(0), Lid.of(0x9000), 0);
        builder.link(leaf.port(129), host.port(2), LinkWidth.X4, LinkSpeed.FDR10);
        builder.info(
                leaf.port(3), PortInfo.TYPE.builder().set(PortInfo.STATE, 1).build());
        builder.vendorInfo(leaf.port(129), MlnxExtPortInfo.of(LinkSpeed.FDR10));
        return builder.route(leaf.port(0), DirectedRoute.of(2))
                .origin(host.port(2))
                .build();
    }

    private static NodeInfo node(NodeType type, long guid, int ports) {
        return NodeInfo.TYPE
                .builder()
                .set(NodeInfo.NODE_TYPE, type.code())
                .set(NodeInfo.NODE_GUID, Guid.of(guid))
                .set(NodeInfo.PORT_GUID, Guid.of(guid + 1))
                .set(NodeInfo.NUM_PORTS, ports)
                .set(NodeInfo.LOCAL_PORT, ports)
                .build();
    }

    private Topology read(byte[] bytes) throws IOException {
        return TopologyCache.read(Files.write(folder.resolve("cache"), bytes));
    }

    @Test
    void aPartialTopologyReloadsWithWhatWasKnownAndNoMore() throws IOException {
        assertIsPartial(read(TopologyCache.toBytes(partial())));
    }

    /** The sample is {@link #partial} as the first release wrote it. It must never be made again. */
    @Test
    void aCacheOfVersion1Opens() throws IOException {
        try (InputStream sample = getClass().getResourceAsStream("/version-1.cache")) {
            assertIsPartial(read(sample.readAllBytes()));
        }
    }

    private static void assertIsPartial(Topology loaded) {

        Node leaf = loaded.port(Lid.of(0x9000)).orElseThrow().node();
        assertThat(leaf.name()).isEqualTo("leaf");
        assertThat(leaf.switchInfo()).isEmpty();
        assertThat(leaf.port(0).route()).contains(DirectedRoute.of(2));
        assertThat(leaf.port(3).info().map(PortInfo::state)).contains(PortState.DOWN);
        assertThat(leaf.port(4).isKnown()).isFalse();
        assertThat(leaf.port(129).peer()).contains(loaded.origin());
        assertThat(leaf.port(129).speed()).isEqualTo(LinkSpeed.FDR10);
        assertThat(leaf.port(129).vendorInfo()).contains(MlnxExtPortInfo.of(LinkSpeed.FDR10));
        assertThat(loaded.origin().guid()).isEqualTo(Guid.of(0x21));
        assertThat(loaded.origin().info()).isEmpty();
    }

    @Test
    void aFileThatIsCutOffSaysSo() {
        byte[] whole = TopologyCache.toBytes(partial());

        for (int length : new int[] {0, 20, 300, whole.length - 1}) {
            assertThatThrownBy(() -> read(Arrays.copyOf(whole, length)))
                    .hasMessageEndingWith("cache: the cache is cut off after " + length + " bytes");
        }
    }

    @Test
    void portsThatShareAGuidKeepTheirOwnCables() throws IOException {
        TopologyBuilder builder = Topology.builder();
        Node leaf = builder.add(node(NodeType.SWITCH, 0x10, 2));
        for (int number = 1; number <= 2; number++) {
            Port twin = builder.add(node(NodeType.CA, 0x20 * number, 1)).port(1);
            builder.guid(twin, Guid.of(0x77)).link(leaf.port(number), twin);
        }

        Topology loaded = read(TopologyCache.toBytes(builder.build()));

        assertThat(loaded.nodes().get(0).ports())
                .map(port -> port.peer().orElseThrow().node().guid())
                .containsExactly(Guid.of(0x20), Guid.of(0x40));
    }

    @Test
    void aLaterVersionIsRefused() {
        byte[] bytes = TopologyCache.toBytes(partial());
        bytes[4] = 2;

        assertThatThrownBy(() -> read(bytes)).hasMessageContaining("version 2 of a cache, and only 1 can be read");
    }

    @Test
    void aLaterVersionOfTheExtensionIsRefused() {
        byte[] bytes = TopologyCache.toBytes(partial());
        bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("MADR") + 4] = 2;

        assertThatThrownBy(() -> read(bytes)).hasMessageContaining("version 2 of a cache's extension");
    }

    @Test
    void damageToAnyByteIsReadOrRefusedWithTheFilesName() throws IOException {
        byte[] whole = TopologyCache.toBytes(partial());
        int refused = 0;
        for (int at = 0; at < whole.length; at++) {
            byte[] damaged = whole.clone();
            damaged[at] = (byte) ~damaged[at];
            try {
                read(damaged);
            } catch (TopologyFormatException e) {
                assertThat(e).hasMessageStartingWith(folder.resolve("cache").toString());
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
