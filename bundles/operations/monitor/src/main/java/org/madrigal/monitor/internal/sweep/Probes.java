package org.madrigal.monitor.internal.sweep;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.madrigal.api.Request;
import org.madrigal.monitor.internal.counters.CounterTotals;
import org.madrigal.monitor.internal.counters.NodeCounterRead;
import org.madrigal.monitor.internal.counters.PmaState;
import org.madrigal.monitor.internal.counters.PortTotals;
import org.madrigal.monitor.internal.fabric.DiscoveredFabric;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.monitor.internal.requests.Probe;
import org.madrigal.monitor.internal.requests.RequestSequence;
import org.madrigal.topology.Port;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** Chooses the few requests that make a discovery unnecessary in most sweeps. */
public final class Probes {
    private final List<RequestSequence> probes = new ArrayList<>();
    private final Runnable changed;

    private Probes(Runnable changed) {
        this.changed = changed;
    }

    /** Checks each link that may have gone down, since it may have come back as another. A full counter no longer tells. */
    static List<RequestSequence> ofLinks(
            List<NodeCounterRead> reads, CounterTotals counterTotals, Function<Port, Runnable> onChange) {
        List<RequestSequence> probes = new ArrayList<>();
        for (NodeCounterRead read : reads) {
            for (NodeCounterRead.Result result : read.results()) {
                PortTotals before = counterTotals.get(result.port());
                if (before != null
                        && (before.differsIn(Counter.LINK_DOWNED, result.reading())
                                || result.reading().isSaturated(Counter.LINK_DOWNED))) {
                    checkLink(result.port(), onChange.apply(result.port()), probes);
                }
            }
        }
        return probes;
    }

    /** Probes each link that is down or inactive, and each node or manager that is silent. */
    public static List<RequestSequence> ofLosses(Survey survey, Collection<PmaState> agents, Runnable changed) {
        var losses = new Probes(changed);
        DiscoveredFabric discovered = survey.reach().fabric();
        Port origin = discovered.topology().origin();
        Stream<Port> unlinked =
                Ports.isLocalPortDown(discovered.topology()) ? Ports.ofEndPort(origin).stream() : Stream.empty();
        Stream.concat(discovered.downPorts().stream(), unlinked)
                .distinct()
                .forEach(port -> losses.recovers(Probe.portInfo(port), Ports::isUp));
        if (origin.lid().isUnicast()) {
            discovered.inactivePorts().forEach(losses::changesState);
        } else if (origin.info().isPresent()) {
            // Before a subnet manager has run, every link is inactive, and the local port tells for all.
            losses.recovers(
                    Probe.portInfo(origin), info -> info.get(PortInfo.LID).isUnicast());
        }
        discovered.deadEnds().forEach(port -> losses.recovers(Probe.behind(port), answer -> true));
        survey.reach().unheard().forEach(port -> losses.recovers(Probe.pmaOf(port), answer -> true));
        agents.forEach(agent -> agent.unanswered().ifPresent(request -> losses.recovers(request, answer -> true)));
        survey.managers().silent().forEach(port -> losses.recovers(Managers.smInfo(port), answer -> true));
        if (survey.managers().masters().isEmpty()) {
            origin.info()
                    .flatMap(info -> discovered.topology().port(info.get(PortInfo.SM_LID)))
                    .filter(port -> port.info()
                            .filter(info -> !Managers.claimsManager(info))
                            .isPresent())
                    .ifPresent(port -> losses.recovers(Probe.portInfo(port), Managers::claimsManager));
        }
        return losses.probes;
    }

    private <T> void recovers(Request<T> request, Predicate<T> recovered) {
        probes.add(Probe.forRecovery(request, recovered, changed));
    }

    private void changesState(Port port) {
        PortState before = port.info().orElseThrow().state();
        recovers(Probe.portInfo(port), info -> info.state() != before);
    }

    private static void checkLink(Port port, Runnable changed, List<RequestSequence> probes) {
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
