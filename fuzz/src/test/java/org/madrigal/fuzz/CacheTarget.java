package org.madrigal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.madrigal.topology.FatTree;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyCache;
import org.madrigal.topology.TopologyFormatException;
import org.madrigal.topology.TopologyWriter;

/** A cache is refused by its name, or gives a topology that can be printed, saved and read again. */
record CacheTarget(Path folder) implements Target {
    private static final String EXTENSION_MAGIC = "MADR";

    @Override
    public List<byte[]> seeds() {
        byte[] ours = TopologyCache.toBytes(FatTree.of(2));
        int stockLength = new String(ours, StandardCharsets.ISO_8859_1).lastIndexOf(EXTENSION_MAGIC);
        return List.of(ours, Arrays.copyOf(ours, stockLength));
    }

    @Override
    public void run(byte[] input) throws IOException {
        Path file = folder.resolve("cache");
        Topology topology;
        try {
            topology = TopologyCache.read(Files.write(file, input));
        } catch (TopologyFormatException refusal) {
            Oracles.namesFile(refusal.getMessage(), file);
            return;
        }
        Topologies.isSound(topology);
        Topologies.dump(topology, new TopologyWriter().withCodes());
        Topology again = TopologyCache.read(Files.write(file, TopologyCache.toBytes(topology)));
        if (hasDistinctCables(topology)) {
            assertThat(Topologies.cabling(again)).isEqualTo(Topologies.cabling(topology));
        }
    }

    /** The format knows a cable only by the GUID and number at each end. */
    private static boolean hasDistinctCables(Topology topology) {
        Set<List<Object>> seen = new HashSet<>();
        return topology.nodes().stream()
                .flatMap(node -> node.ports().stream())
                .allMatch(port -> port.peer()
                        .map(peer -> seen.add(List.of(port.guid(), port.number(), peer.guid(), peer.number())))
                        .orElse(true));
    }
}
