package org.madrigal.topology.internal.names;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyReader;

class NodeNamesTest {
    private Topology topology;

    @BeforeEach
    void read(@TempDir Path folder) throws IOException {
        topology = TopologyReader.read(Files.writeString(folder.resolve("lab.topo"), """
                Switch 4 "S-0000000000000a00" # "MF0;leaf4:MQM8700/U1" base port 0 lid 1 lmc 0
                [1] "H-0000000000000b00"[1](b01) # "gpu07 HCA-1" lid 2 4xHDR
                [2] "H-0000000000000c00"[1](c01) # "gpu07 HCA-2" lid 3 4xHDR

                Ca 1 "H-0000000000000b00" # "gpu07 HCA-1"
                [1](b01) "S-0000000000000a00"[1] # lid 2 lmc 0 "leaf" lid 1 4xHDR

                Ca 1 "H-0000000000000c00" # "gpu07 HCA-2"
                [1](c01) "S-0000000000000a00"[2] # lid 3 lmc 0 "leaf" lid 1 4xHDR
                """), warning -> {});
    }

    @ParameterizedTest
    @CsvSource({"leaf4, 1", "LEAF4, 1", "MF0_leaf4:MQM8700/U1, 1", "gpu07_HCA-2, 3", "0xb01, 2", "3, 3", "gpu07, 2 3"})
    void aTextMeansTheNodesWithTheseLids(String text, String lids) {
        assertThat(NodeNames.meant(topology, text))
                .map(node -> node.mainPort().lid().toString())
                .containsExactly(lids.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            gpu07  | 'gpu07' is ambiguous: it fits 2 nodes, H-0000000000000b00
            laef4  | 'laef4'; similar names are leaf4
            gpu    | 'gpu'; similar names are gpu07
            """)
    void aRefusalHelpsToRetypeTheName(String text, String message) {
        assertThatThrownBy(() -> NodeNames.one(topology, text)).hasMessageContaining(message);
    }

    @Test
    void aNameThatIsNearNoneGetsNoSuggestion() {
        assertThatThrownBy(() -> NodeNames.one(topology, "storage")).hasMessageEndingWith("'storage'");
    }
}
