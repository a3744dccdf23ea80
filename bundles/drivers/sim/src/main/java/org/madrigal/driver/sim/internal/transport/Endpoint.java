package org.madrigal.driver.sim.internal.transport;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.PortHost;
import org.madrigal.driver.sim.internal.hardware.SimPort;

/** An end port's open queue pairs, and the core that takes their packets. */
public final class Endpoint {
    private static final int LAST_QP = 0xFFFFFE;

    private final SimPort port;
    private final PortHost host;
    private final DriverQueuePair smi;
    private final DriverQueuePair gsi;
    private final Map<Integer, DriverQueuePair> further = new HashMap<>();
    private int lastOpened = 1;

    public Endpoint(SimPort port, PortHost host, DriverQueuePair smi, DriverQueuePair gsi) {
        this.port = port;
        this.host = host;
        this.smi = smi;
        this.gsi = gsi;
    }

    public SimPort port() {
        return port;
    }

    public PortHost host() {
        return host;
    }

    /** Opens a further queue pair. A number is reused as late as possible, so that a stale redirect finds nobody. */
    public DriverQueuePair open(IntFunction<DriverQueuePair> withNumber) {
        do {
            lastOpened = lastOpened == LAST_QP ? 2 : lastOpened + 1;
        } while (further.containsKey(lastOpened));
        DriverQueuePair opened = withNumber.apply(lastOpened);
        further.put(lastOpened, opened);
        return opened;
    }

    public void close(int queuePair) {
        further.remove(queuePair);
    }

    /** Counts a drop. Only the event loop may call this. */
    public void dropped(DropReason drop) {
        host.dropped(drop.reason());
    }

    @Nullable
    DriverQueuePair queuePair(int number) {
        return switch (number) {
            case 0 -> smi;
            case 1 -> gsi;
            default -> further.get(number);
        };
    }
}
