package org.madrigal.client.sa.internal;

import java.util.Optional;
import org.madrigal.api.ForwardingPort;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;

/** A port whose driver never notices a change. */
final class StalePort extends ForwardingPort {
    private final Optional<LocalPort> local;

    StalePort(MadPort port) {
        this(port, port.local());
    }

    private StalePort(MadPort port, Optional<LocalPort> local) {
        super(port);
        this.local = local;
    }

    @Override
    protected MadPort around(MadPort other) {
        return new StalePort(other, local);
    }

    @Override
    public Optional<LocalPort> local() {
        return local;
    }
}
