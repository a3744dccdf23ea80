package org.madrigal.core.internal.device;

import java.io.IOException;
import java.time.Duration;
import org.madrigal.api.driver.Outbound;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;

/** One packet on its way through a send queue to the driver. */
public final class OutboundPacket implements Outbound {
    private final Qp qp;
    private final Owner owner;
    private final Mad mad;
    private final Address destination;
    private final int exitPort;
    private final Duration responseTimeout;
    private final Listener listener;
    private boolean completed;

    /** Hears once what became of the packet. The driver may be in the middle of a call. */
    public interface Listener {
        default void packetSent() {}

        void packetFailed(IOException cause);
    }

    public OutboundPacket(
            Qp qp,
            Owner owner,
            Mad mad,
            Address destination,
            int exitPort,
            Duration responseTimeout,
            Listener listener) {
        this.qp = qp;
        this.owner = owner;
        this.mad = mad;
        this.destination = destination;
        this.exitPort = exitPort;
        this.responseTimeout = responseTimeout;
        this.listener = listener;
    }

    @Override
    public Mad mad() {
        return mad;
    }

    @Override
    public Address destination() {
        return destination;
    }

    @Override
    public int exitPort() {
        return exitPort;
    }

    @Override
    public Duration responseTimeout() {
        return responseTimeout;
    }

    @Override
    public void sent() {
        if (complete()) {
            listener.packetSent();
        }
    }

    @Override
    public void failed(IOException cause) {
        if (complete()) {
            listener.packetFailed(cause);
        }
    }

    Owner owner() {
        return owner;
    }

    /** For a packet that never had a place in the send queue. */
    void refuse(IOException cause) {
        listener.packetFailed(cause);
    }

    /** Returns false if the driver has completed the packet before. */
    private boolean complete() {
        if (completed) {
            return false;
        }
        completed = true;
        qp.sendCompleted();
        return true;
    }
}
