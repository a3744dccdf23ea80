package org.madrigal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.console.ib.internal.counters.ThresholdsFile;
import org.madrigal.topology.FatTree;
import org.madrigal.topology.NodeNameMap;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyFormatException;
import org.madrigal.wire.pm.Counter;

/** Each input is read as a node-name map and as thresholds. Every complaint has a line, and a map changes only names. */
final class ListTarget implements Target {
    private static final Topology FABRIC = FatTree.of(2);

    private final Path file;

    ListTarget(Path folder) {
        file = folder.resolve("list");
    }

    @Override
    public List<byte[]> seeds() {
        String names = FABRIC.nodes().stream()
                .map(node -> node.guid() + " \"" + node.name() + "\" # " + node.type() + "\n")
                .collect(Collectors.joining());
        String thresholds = Stream.of(Counter.values())
                .limit(4)
                .map(counter -> counter.fieldName() + "=10\r\n")
                .collect(Collectors.joining());
        return List.of(names.getBytes(UTF_8), names.getBytes(UTF_16), thresholds.getBytes(UTF_8));
    }

    @Override
    public void run(byte[] input) throws IOException {
        Files.write(file, input);
        Topology named = NodeNameMap.read(file, this::namesTheLine).applyTo(FABRIC);
        Topologies.isSound(named);
        assertThat(Topologies.cabling(named)).isEqualTo(Topologies.cabling(FABRIC));
        try {
            assertThat(ThresholdsFile.read(file, this::namesTheLine).keySet()).noneMatch(Counter::isTraffic);
        } catch (TopologyFormatException refusal) {
            namesTheLine(refusal.getMessage());
        }
    }

    private void namesTheLine(String message) {
        Oracles.namesFile(message, file);
        assertThat(message).matches(Pattern.quote(file.toString()) + ":[1-9]\\d*: .+");
    }
}
