package org.madrigal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.madrigal.topology.FatTree;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyFormatException;
import org.madrigal.topology.TopologyReader;
import org.madrigal.topology.TopologyWriter;

/** A dump, net file or cabling plan is refused with its line, or gives a topology whose own dump reads back the same. */
final class TopologyTarget implements Target {
    private static final String FILE = "f.topo";

    /** The project has no writer of this form. */
    private static final String NET_FILE = """
            width=3
            extspeed=2
            devid=0x1003
            hcaguids+0x10
            Hca 2 "one" # first host
            [2] "leaf"[1] w=2 s=4
            switchguid=0x77(78)
            Switch 8 "leaf"
            [1] "one"[2]
            [2] "edge" e=1
            [7] "leaf"[8]
            Rt 1 "edge"
            """;

    @Override
    public List<byte[]> seeds() throws IOException {
        Topology small = read(NET_FILE.getBytes(UTF_8));
        return List.of(
                NET_FILE.getBytes(UTF_8),
                NET_FILE.getBytes(UTF_16),
                Topologies.dump(small, new TopologyWriter().withCodes()).getBytes(UTF_8),
                Topologies.dump(FatTree.of(2), new TopologyWriter()).getBytes(UTF_8));
    }

    @Override
    public void run(byte[] input) throws IOException {
        Topology topology;
        try {
            topology = read(input);
        } catch (TopologyFormatException refusal) {
            namesTheLine(refusal.getMessage());
            return;
        }
        Topologies.isSound(topology);
        Topology again = read(Topologies.dump(topology, new TopologyWriter()).getBytes(UTF_8));
        assertThat(Topologies.cabling(again)).isEqualTo(Topologies.cabling(topology));
    }

    private static Topology read(byte[] file) throws IOException {
        return TopologyReader.read(FILE, new ByteArrayInputStream(file), TopologyTarget::namesTheLine);
    }

    private static void namesTheLine(String message) {
        Oracles.namesFile(message, FILE);
        assertThat(message).matches(FILE + "(:[1-9]\\d*: |: no Switch, Ca or Rt ).+");
    }
}
