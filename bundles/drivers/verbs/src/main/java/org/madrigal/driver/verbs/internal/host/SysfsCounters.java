package org.madrigal.driver.verbs.internal.host;

import static org.madrigal.driver.verbs.internal.host.Folder.ifReadable;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.madrigal.api.hardware.CounterHardware;
import org.madrigal.wire.pm.Counter;

/**
 * The counters of a device with no performance agent, such as Soft-RoCE. Its driver keeps them in memory, so a read waits
 * for no I/O. They cannot be cleared, so clearing one moves its zero.
 */
final class SysfsCounters implements CounterHardware {
    private static final int BYTES_PER_WORD = 4;
    private static final Map<Counter, String> FILES = Map.of(
            Counter.XMIT_PACKETS, "sent_pkts",
            Counter.RCV_PACKETS, "rcvd_pkts",
            Counter.XMIT_DATA, "sent_bytes",
            Counter.RCV_DATA, "rcvd_bytes",
            Counter.XMIT_DISCARDS, "send_err",
            Counter.LINK_DOWNED, "link_downed");

    private final Folder folder;
    private final int port;
    private final Set<Counter> kept = EnumSet.noneOf(Counter.class);
    private final Map<Counter, Long> zeros = new ConcurrentHashMap<>();

    private SysfsCounters(Folder folder, int port) {
        this.folder = folder;
        this.port = port;
        List<String> present = folder.entries();
        FILES.keySet().stream()
                .filter(counter -> present.contains(FILES.get(counter)))
                .forEach(kept::add);
    }

    /** The kernel fills {@code counters/} by asking the device's own agent, so where that works the device answers. */
    static Optional<CounterHardware> of(Folder port, int number) {
        if (ifReadable(() -> port.in("counters").number("port_xmit_packets")).isPresent()) {
            return Optional.empty();
        }
        var counters = new SysfsCounters(port.in("hw_counters"), number);
        return counters.kept.isEmpty() ? Optional.empty() : Optional.of(counters);
    }

    @Override
    public int firstPort() {
        return port;
    }

    @Override
    public int lastPort() {
        return port;
    }

    @Override
    public long read(int selected, Counter counter) {
        long sinceCleared = total(counter) - zeros.getOrDefault(counter, 0L);
        return counter.countsWords() ? Long.divideUnsigned(sinceCleared, BYTES_PER_WORD) : sinceCleared;
    }

    @Override
    public void clear(int selected, Counter counter) {
        zeros.put(counter, total(counter));
    }

    @Override
    public boolean keeps(Counter counter) {
        return kept.contains(counter);
    }

    /** A failure leaves the request unanswered, which is better than a 0 that looks like a clear. */
    private long total(Counter counter) {
        try {
            return keeps(counter) ? folder.number(Objects.requireNonNull(FILES.get(counter))) : 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
