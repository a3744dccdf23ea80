package org.madrigal.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileLimitsTest {
    private Path file;

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        file = folder.resolve("f");
    }

    @Test
    void aDumpOfOneLineIsRefusedWithoutBeingHeld() throws IOException {
        // A character outside Latin-1 doubles what a string takes.
        isReadUpTo(
                128,
                "€".getBytes(UTF_8),
                () -> TopologyReader.read(file, warning -> {}),
                ":1: a line has at most 4096 characters");
    }

    @Test
    void aListHasAtMost16MiB() throws IOException {
        isReadUpTo(
                16, new byte[0], () -> NodeNameMap.read(file, warning -> {}), ":1: a line has at most 4096 characters");
    }

    @Test
    void aCacheHasAtMost128MiB() throws IOException {
        isReadUpTo(128, new byte[0], () -> TopologyCache.read(file), "is not the start of a cache");
    }

    @Test
    void theLongestLineIsReadAndTheNextKeepsItsNumber() throws IOException {
        String longest = "#".repeat(4096) + "\r\nCa 1 \"h\"\r";

        assertThat(Texts.read(longest).nodes()).hasSize(1);
        assertThatThrownBy(() -> Texts.read(longest + "#".repeat(4097))).hasMessageStartingWith("f.topo:3: a line has");
    }

    @Test
    void theMostNodesWithTheMostPortsAreReadAndOneMoreIsRefused() throws IOException {
        int larger = Topology.MAX_PORTS - 30 * Topology.MAX_NODES;
        String text = IntStream.range(0, Topology.MAX_NODES)
                .mapToObj(at -> "Switch " + (at < larger ? 31 : 30) + " \"s" + at + "\"\n")
                .collect(Collectors.joining());

        assertThat(Texts.read(text).nodes().stream().mapToInt(Node::portCount).sum())
                .isEqualTo(Topology.MAX_PORTS);
        assertThatThrownBy(() -> Texts.read(text + "Ca 1 \"h\""))
                .hasMessage("f.topo:65537: a topology has at most 65536 nodes and 2000000 ports");
    }

    /** At the limit the file is refused for its contents, which are zeros, and one byte past it for its size. */
    private void isReadUpTo(int mebibytes, byte[] start, ThrowingCallable read, String complaint) throws IOException {
        try (var sparse = new RandomAccessFile(Files.write(file, start).toFile(), "rw")) {
            sparse.setLength(mebibytes << 20);
            assertThatThrownBy(read).hasMessageStartingWith(file.toString()).hasMessageEndingWith(complaint);

            sparse.setLength((mebibytes << 20) + 1);
            assertThatThrownBy(read)
                    .hasMessageStartingWith(file.toString())
                    .hasMessageEndingWith("has at most " + mebibytes + " MiB");
        }
    }
}
