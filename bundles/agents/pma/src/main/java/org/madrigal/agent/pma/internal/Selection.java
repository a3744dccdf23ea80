package org.madrigal.agent.pma.internal;

import java.util.Optional;
import org.madrigal.api.hardware.CounterHardware;
import org.madrigal.wire.pm.Counter;

/** The ports that a PortSelect names. */
record Selection(CounterHardware hardware, int first, int last) {
    /** Empty if it names none. */
    static Optional<Selection> of(CounterHardware hardware, int portSelect) {
        if (portSelect == Counter.ALL_PORTS && allowsAll(hardware)) {
            return Optional.of(new Selection(hardware, hardware.firstPort(), hardware.lastPort()));
        }
        return portSelect >= hardware.firstPort() && portSelect <= hardware.lastPort()
                ? Optional.of(new Selection(hardware, portSelect, portSelect))
                : Optional.empty();
    }

    static boolean allowsAll(CounterHardware hardware) {
        return hardware.lastPort() > hardware.firstPort();
    }

    /** The unsigned sum over the ports, which stops at a maximum. */
    long read(Counter counter, long max) {
        long sum = 0;
        for (int port = first; port <= last; port++) {
            long value = hardware.read(port, counter);
            if (Long.compareUnsigned(value, max - sum) >= 0) {
                return max;
            }
            sum += value;
        }
        return sum;
    }

    void clear(Counter counter) {
        for (int port = first; port <= last; port++) {
            hardware.clear(port, counter);
        }
    }
}
