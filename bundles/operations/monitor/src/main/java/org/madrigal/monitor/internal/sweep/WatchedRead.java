package org.madrigal.monitor.internal.sweep;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.monitor.internal.counters.NodeCounterRead;
import org.madrigal.monitor.internal.requests.Probe;
import org.madrigal.monitor.internal.requests.RequestSequence;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.NodeInfo;

/** The read of a node's counters, which ends its whole sweep if it shows that the node has gone since the discovery. */
final class WatchedRead implements RequestSequence {
    private final NodeCounterRead read;
    private final boolean justDiscovered;
    private boolean asked;

    WatchedRead(NodeCounterRead read, boolean justDiscovered) {
        this.read = read;
        this.justDiscovered = justDiscovered;
    }

    /** Just after a discovery it may be the performance agent alone that is dead, which one SMP tells. */
    @Override
    public @Nullable Step<?> next() {
        Step<?> step = read.next();
        if (step != null || asked || !read.fellSilent()) {
            return step;
        }
        asked = true;
        Optional<DirectedRoute> route = read.endPort().route().filter(any -> justDiscovered);
        return new Step<>(Request.get(NodeInfo.TYPE).to(route.orElseThrow(this::gone)), info -> {}, failure -> {
            throw gone();
        });
    }

    private MadException gone() {
        return new MadException(Probe.pmaOf(read.endPort()), MadException.Reason.TIMED_OUT, "the node has gone", null);
    }
}
