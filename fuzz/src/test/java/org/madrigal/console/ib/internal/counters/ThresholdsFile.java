package org.madrigal.console.ib.internal.counters;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.madrigal.wire.pm.Counter;

/** Opens the reader of {@code ibqueryerrors --threshold-file} to the fuzzer. */
public final class ThresholdsFile {
    private ThresholdsFile() {}

    public static Map<Counter, Long> read(Path file, Consumer<String> warnings) throws IOException {
        return Thresholds.read(file, warnings).limits();
    }
}
