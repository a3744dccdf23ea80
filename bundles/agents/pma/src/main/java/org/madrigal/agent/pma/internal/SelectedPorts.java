package org.madrigal.agent.pma.internal;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.madrigal.api.hardware.CounterHardware;
import org.madrigal.wire.pm.Counter;

/** The ports that a PortSelect names. */
record SelectedPorts(CounterHardware hardware, int first, int last) {
    /** Empty if PortSelect names no port of this node. */
    static Optional<SelectedPorts> of(CounterHardware hardware, int portSelect) {
        if (portSelect == Counter.ALL_PORTS && allowsAll(hardware)) {
            return Optional.of(new SelectedPorts(hardware, hardware.firstPort(), hardware.lastPort()));
        }
        return portSelect >= hardware.firstPort() && portSelect <= hardware.lastPort()
                ? Optional.of(new SelectedPorts(hardware, portSelect, portSelect))
                : Optional.empty();
    }

    static boolean allowsAll(CounterHardware hardware) {
        return hardware.lastPort() > hardware.firstPort();
    }

    IntStream numbers() {
        return IntStream.rangeClosed(first, last);
    }

    /** Each counter's unsigned sum over the ports, which stops at the maximum of 64 bits. */
    long[] read(List<Counter> counters) {
        long[] sums = hardware.read(first, counters);
        for (int port = first + 1; port <= last; port++) {
            long[] values = hardware.read(port, counters);
            for (int i = 0; i < sums.length; i++) {
                long sum = sums[i] + values[i];
                sums[i] = Long.compareUnsigned(sum, values[i]) < 0 ? -1 : sum;
            }
        }
        return sums;
    }

    void clear(Counter counter) {
        for (int port = first; port <= last; port++) {
            hardware.clear(port, counter);
        }
    }
}
