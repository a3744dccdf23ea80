package org.madrigal.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.madrigal.wire.Lid;

class TopologyBuilderTest {
    private final Node foreign = FatTree.of(2).find("leaf-01-01").get(0);
    private final TopologyBuilder builder = Topology.builder();
    private final Node node = builder.add(foreign.info());

    @Test
    void aBuiltTopologyCannotBeChanged() {
        builder.build();

        assertThatThrownBy(() -> builder.lid(node.port(0), Lid.of(1), 0)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> Topology.builder().unlink(node.port(1)))
                .hasMessageEndingWith("belongs to another topology");
    }

    @Test
    void aPortTakesOneCable() {
        builder.link(node.port(1), node.port(1));

        assertThatThrownBy(() -> builder.link(node.port(2), node.port(1)))
                .hasMessageContaining("port 1 is already linked");
        assertThatThrownBy(() -> builder.link(node.port(2), node.port(0)))
                .hasMessageEndingWith("port 0 takes no cable");
        assertThat(node.port(2).isLinked()).isFalse();
        assertThat(builder.build().linkCount()).isEqualTo(1);
    }
}
