package org.madrigal.driver.verbs.internal.host;

import static org.madrigal.driver.verbs.internal.host.SysfsFolder.ifReadable;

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
 * The counters of a device with no performance agent, such as Soft-RoCE. Its driver keeps them in memory, so a read
 * waits for no I/O. They cannot be cleared, so a clear stores the current value, which later reads subtract.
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

    private final SysfsFolder folder;
    private final int port;
    private final Set<Counter> kept = EnumSet.noneOf(Counter.class);
    private final Map<Counter, Long> zeros = new ConcurrentHashMap<>();

    private SysfsCounters(SysfsFolder folder, int port) {
        this.folder = folder;
        this.port = port;
        List<String> present = folder.entries();
        FILES.keySet().stream()
                .filter(counter -> present.contains(FILES.get(counter)))
                .forEach(kept::add);
    }

    /** Empty if {@code counters/} can be read: the kernel fills it from the device's own PMA, which then answers. */
    static Optional<CounterHardware> of(SysfsFolder port, int number) {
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

    /** Throws if the file cannot be read. That leaves the request unanswered, where a 0 would look like a clear. */
    private long total(Counter counter) {
        try {
            return keeps(counter) ? folder.number(Objects.requireNonNull(FILES.get(counter))) : 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
