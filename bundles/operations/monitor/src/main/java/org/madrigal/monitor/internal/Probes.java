package org.madrigal.monitor.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** Chooses the few requests that make a discovery unnecessary in most sweeps. */
final class Probes {
    private final List<RequestSequence> probes = new ArrayList<>();
    private final Runnable changed;

    private Probes(Runnable changed) {
        this.changed = changed;
    }

    /**
     * Checks what readings cast doubt on. A performance agent does not say who it is, so a counter that fell may be
     * that of another node, which now has the LID. And a link that went down may have come back as another.
     */
    static List<RequestSequence> toVerify(List<NodeCounterRead> reads, CounterTotals counterTotals, Runnable changed) {
        var checks = new Probes(changed);
        for (NodeCounterRead read : reads) {
            boolean fell = false;
            for (NodeCounterRead.Result result : read.results()) {
                PortTotals before = counterTotals.get(result.port());
                if (before != null) {
                    fell |= before.fellTo(result.reading());
                    if (before.differsIn(Counter.LINK_DOWNED, result.reading())) {
                        checks.checkLink(result.port());
                    }
                }
            }
            if (fell) {
                checks.checkOwner(read.endPort());
            }
        }
        return checks.probes;
    }

    /** Probes each link that is down and each node that is silent. */
    static List<RequestSequence> ofLosses(DiscoveredFabric discovered, Collection<PmaState> agents, Runnable changed) {
        var losses = new Probes(changed);
        for (Port port : discovered.downPorts()) {
            losses.probes.add(Probe.forRecovery(Probe.portInfo(port), Ports::isUp, changed));
        }
        for (Port port : discovered.inactivePorts()) {
            losses.probes.add(
                    Probe.forRecovery(Probe.portInfo(port), info -> info.state() == PortState.ACTIVE, changed));
        }
        for (Port port : discovered.deadEnds()) {
            losses.probes.add(Probe.forRecovery(Probe.behind(port), answer -> true, changed));
        }
        for (PmaState agent : agents) {
            agent.unanswered()
                    .ifPresent(request -> losses.probes.add(Probe.forRecovery(request, any -> true, changed)));
        }
        return losses.probes;
    }

    private void checkOwner(Port endPort) {
        probes.add(Probe.expecting(Probe.atLidOf(endPort), answer -> Probe.isFrom(endPort, answer), changed));
    }

    private void checkLink(Port port) {
        PortInfo before = port.info().orElse(null);
        if (before == null) {
            return;
        }
        probes.add(Probe.expecting(Probe.portInfo(port), now -> sameLink(before, now), changed));
        Port peer = port.peer().orElseThrow();
        if (Ports.isUp(before) && DiscoveredFabric.canProbeFrom(port)) {
            probes.add(Probe.expecting(
                    Probe.behind(port),
                    answer -> Probe.isFrom(peer, answer) && answer.get(NodeInfo.LOCAL_PORT) == peer.number(),
                    changed));
        }
    }

    private static boolean sameLink(PortInfo before, PortInfo now) {
        return Stream.of(
                        PortInfo.STATE,
                        PortInfo.LINK_WIDTH_ACTIVE,
                        PortInfo.LINK_SPEED_ACTIVE,
                        PortInfo.LINK_SPEED_EXT_ACTIVE,
                        PortInfo.LINK_SPEED_EXT2_ACTIVE)
                .allMatch(field -> before.get(field) == now.get(field));
    }
}
