package org.madrigal.console.ib.internal.counters;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.madrigal.client.pm.internal.errors.NodeCheck;
import org.madrigal.console.internal.text.Numbers;
import org.madrigal.topology.TopologyFormatException;
import org.madrigal.topology.internal.lists.ListFile;
import org.madrigal.wire.pm.Counter;

/** The values that error counters may reach without being reported. Those that are not listed may reach 0. */
record Thresholds(Map<Counter, Long> limits) {
    static final Thresholds NONE = new Thresholds(Map.of());

    private static final Pattern ENTRY =
            Pattern.compile("\"?(\\w++)\"?(?:\\s*+[=:,;]|\\s)\\s*+([^#]*+).*", Pattern.DOTALL);

    /** Reads lines such as {@code SymbolErrorCounter=10}. Any other line is skipped with a warning. */
    static Thresholds read(Path file, Consumer<String> warnings) throws IOException {
        Map<Counter, Long> limits = new LinkedHashMap<>();
        ListFile.read(file, warnings, TopologyFormatException::new, (entry, warn) -> {
            Matcher parts = ENTRY.matcher(entry);
            Optional<Counter> counter = parts.matches() ? errorNamed(parts.group(1)) : Optional.empty();
            if (counter.isEmpty()) {
                warn.accept(
                        "expected an error counter and a number, such as SymbolErrorCounter=10; the line is skipped");
            } else if (limits.put(
                            counter.get(),
                            Numbers.parseUnsignedLong(
                                    parts.group(2).replace("\"", "").strip()))
                    != null) {
                warn.accept(counter.get().fieldName() + " was given before; this later value counts");
            }
        });
        return new Thresholds(limits);
    }

    private static Optional<Counter> errorNamed(String name) {
        return Counter.named(name).filter(NodeCheck.ERRORS::contains);
    }

    boolean isPassedBy(Counter counter, long value) {
        return Long.compareUnsigned(value, limits.getOrDefault(counter, 0L)) > 0;
    }

    /** As in the summary of ibqueryerrors. */
    @Override
    public String toString() {
        return limits.entrySet().stream()
                .map(limit -> "[" + limit.getKey().fieldName() + " = " + Long.toUnsignedString(limit.getValue()) + "]")
                .collect(Collectors.joining());
    }
}
