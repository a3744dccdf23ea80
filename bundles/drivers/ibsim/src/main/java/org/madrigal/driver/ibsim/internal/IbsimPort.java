package org.madrigal.driver.ibsim.internal;

import java.io.IOException;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.madrigal.api.LocalPort;
import org.madrigal.api.driver.DriverPort;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.Outbound;

/** The port as the core sees it. Both queue pairs share one socket, and so one list of sends for the next batch. */
final class IbsimPort implements DriverPort {
    private final LocalPortState portState;
    private final Deque<Outbound> waiting;

    IbsimPort(LocalPortState portState, Deque<Outbound> waiting) {
        this.portState = portState;
        this.waiting = waiting;
    }

    @Override
    public LocalPort local() {
        return portState.local();
    }

    @Override
    public List<DriverQueuePair> queuePairs() {
        return List.of(new SharedQueue(0, waiting), new SharedQueue(1, waiting));
    }

    private record SharedQueue(int number, Deque<Outbound> waiting) implements DriverQueuePair {
        @Override
        public Set<Offload> offloads() {
            return Set.of(Offload.DIRECTED_ROUTING);
        }

        @Override
        public boolean hasFlowControl() {
            return true;
        }

        @Override
        public void send(Outbound send) {
            String discardReason = Packets.discardReason(send.mad());
            if (discardReason == null) {
                waiting.add(send);
            } else {
                send.failed(new IOException(discardReason));
            }
        }
    }
}
