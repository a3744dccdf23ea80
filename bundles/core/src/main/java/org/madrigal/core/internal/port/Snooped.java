package org.madrigal.core.internal.port;

import java.time.Instant;
import org.madrigal.api.LocalPort;
import org.madrigal.api.agent.Snooper;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;

/** A packet for a snooper. Its keys are blanked when it is read, which keeps that work off the event loop. */
final class Snooped implements Snooper.Packet {
    private final Instant time = Instant.now();
    private final String uri;
    private final LocalPort local;
    private final int localQp;
    private final boolean outbound;
    private final Address remote;
    private final Mad mad;

    Snooped(Qp qp, boolean outbound, Mad mad, Address remote) {
        uri = qp.port.device.managed.uri();
        local = qp.port.local();
        localQp = qp.number();
        this.outbound = outbound;
        this.remote = remote;
        this.mad = mad;
    }

    @Override
    public Instant time() {
        return time;
    }

    @Override
    public String uri() {
        return uri;
    }

    @Override
    public LocalPort local() {
        return local;
    }

    @Override
    public int localQp() {
        return localQp;
    }

    @Override
    public boolean isOutbound() {
        return outbound;
    }

    @Override
    public Address remote() {
        return remote;
    }

    @Override
    public Mad mad() {
        return Keys.blanked(mad);
    }
}
