package org.madrigal.monitor.internal.counters;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.monitor.internal.requests.Probe;
import org.madrigal.monitor.internal.requests.RequestSequence;
import org.madrigal.topology.Port;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;

/** What is remembered of a performance agent from sweep to sweep. */
public final class PmaState {
    /** Null until they are read, and again after a sign that the node has restarted. */
    @Nullable
    PmCapabilities capabilities;

    /** Why the last sweep read no counters from this agent. */
    @Nullable
    MadException failure;

    /** Set once it has ignored an SMP to its LID though it answered discovery, as XDR's ports may. */
    private boolean needsDirectedRoute;

    /** Asks who has the port's LID. Just after a discovery, no answer is no change. */
    public RequestSequence verifyOwner(Port endPort, boolean justDiscovered, Runnable changed) {
        if (needsDirectedRoute && Ports.isSeen(endPort)) {
            return Probe.expecting(
                    Probe.portInfo(endPort), info -> info.get(PortInfo.LID).equals(endPort.lid()), changed);
        }
        Consumer<NodeInfo> compare = answer -> {
            if (!Probe.isFrom(endPort, answer)) {
                changed.run();
            }
        };
        Runnable silent = justDiscovered ? () -> needsDirectedRoute = true : changed;
        return Probe.of(Probe.atLidOf(endPort), compare, failure -> silent.run());
    }

    public Optional<String> problem() {
        return Optional.ofNullable(failure).map(MadException::getMessage);
    }

    /** The request that got no response. Present only if the agent is known to be dead. */
    public Optional<Request<?>> unanswered() {
        return failure != null && failure.reason() == MadException.Reason.TIMED_OUT
                ? Optional.of(failure.request())
                : Optional.empty();
    }
}
