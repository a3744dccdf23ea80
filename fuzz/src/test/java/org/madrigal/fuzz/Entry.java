package org.madrigal.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What Jazzer calls. It hands each input to the target that its first byte names. */
public final class Entry {
    private static Entry entry;

    private final Map<Integer, Target> targets = new HashMap<>();
    private final Map<Targets, Integer> runs = new TreeMap<>();

    Entry(List<Targets> chosen, Path folder) throws IOException {
        for (Targets target : chosen) {
            targets.put(target.ordinal(), target.in(folder));
        }
    }

    public static void fuzzerInitialize(String[] names) throws IOException {
        entry = new Entry(
                Stream.of(names).map(Targets::valueOf).toList(), Path.of("").toAbsolutePath());
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        entry.run(input);
    }

    public static void fuzzerTearDown() {
        entry.runs.forEach((target, count) -> System.err.println(target + " ran " + count + " times"));
    }

    void run(byte[] input) throws Exception {
        Target target = input.length == 0 ? null : targets.get((int) input[0]);
        if (target != null) {
            runs.merge(Targets.values()[input[0]], 1, Integer::sum);
            target.run(Arrays.copyOfRange(input, 1, input.length));
        }
    }
}
