package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.madrigal.fuzz.Oracles;
import org.madrigal.fuzz.Target;
import org.madrigal.wire.pm.Counter;

/**
 * A byte that picks one of the monitor's files, and the file without its checksum, which is added so that the contents
 * are reached. The file is refused and kept whole, or else the next sweep works and what it saves can be read.
 */
public record StateTarget(Path folder) implements Target {
    private static final String URI = "sim:fat-tree?k=2";
    private static final List<String> FILES = List.of("totals", "events", "fabric", "plan", "mutes");

    @Override
    public List<byte[]> seeds() throws IOException {
        Path state = emptyFolder();
        try (var bench = new Bench(URI, state)) {
            bench.set(Bench.LEAF, 2, Counter.RCV_ERRORS, 100);
            bench.subnet.savePlan(bench.sweep().topology());
            bench.set(Bench.LEAF, 2, Counter.RCV_ERRORS, 30);
            bench.control.plug(bench.guid(Bench.HOST), 1, false);
            bench.subnet.accept(bench.sweep().findings().get(0), "known");
        }
        List<byte[]> seeds = new ArrayList<>();
        for (String name : FILES) {
            byte[] file = Files.readAllBytes(state.resolve(name));
            int length = file.length - Integer.BYTES;
            seeds.add(ByteBuffer.allocate(1 + length)
                    .put((byte) FILES.indexOf(name))
                    .put(file, 0, length)
                    .array());
        }
        return seeds;
    }

    @Override
    public void run(byte[] input) throws IOException {
        if (input.length == 0) {
            return;
        }
        Path state = emptyFolder();
        Path file = state.resolve(FILES.get(Math.floorMod(input[0], FILES.size())));
        byte[] contents = withChecksum(Arrays.copyOfRange(input, 1, input.length));
        Files.write(file, contents);

        List<String> warnings = new Store(state).warnings();
        if (!warnings.isEmpty()) {
            assertThat(warnings).hasSize(1);
            Oracles.namesFile(warnings.get(0), file);
            Path kept = warnings.get(0).endsWith("move the file") ? file : Path.of(file + ".damaged-1");
            assertThat(Files.readAllBytes(kept)).isEqualTo(contents);
            return;
        }
        try (var bench = new Bench(URI, state)) {
            bench.sweep();
            assertThat(bench.subnet.warnings()).isEmpty();
        }
        assertThat(new Store(state).warnings()).isEmpty();
    }

    private static byte[] withChecksum(byte[] bytes) {
        var sum = new CRC32C();
        sum.update(bytes);
        return ByteBuffer.allocate(bytes.length + Integer.BYTES)
                .put(bytes)
                .putInt((int) sum.getValue())
                .array();
    }

    private Path emptyFolder() throws IOException {
        Path state = Files.createDirectories(folder.resolve("state"));
        try (Stream<Path> files = Files.list(state)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        return state;
    }
}
