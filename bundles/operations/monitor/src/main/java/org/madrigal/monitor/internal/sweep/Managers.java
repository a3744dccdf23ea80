package org.madrigal.monitor.internal.sweep;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.madrigal.api.Request;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.monitor.internal.requests.Probe;
import org.madrigal.monitor.internal.requests.RequestSequence;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SmInfo;

/**
 * What the subnet managers said of themselves.
 *
 * @param states the SMInfo state of each that answered
 * @param silent the ports that claim to have a manager, but gave no SMInfo
 */
public record Managers(Map<Port, Integer> states, List<Port> silent) {
    public List<Port> masters() {
        return states.entrySet().stream()
                .filter(state -> state.getValue() == SmInfo.MASTER)
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparing(Port::guid))
                .toList();
    }

    /** By directed route, which works with no LIDs. */
    static Request<SmInfo> smInfo(Port port) {
        return Request.get(SmInfo.TYPE).to(port.route().orElseThrow());
    }

    static boolean claimsManager(PortInfo info) {
        return (info.get(PortInfo.CAPABILITY_MASK) & PortInfo.IS_SM) != 0;
    }

    /** Asks some ports for their SMInfo. */
    static final class Poll {
        private final List<Port> ports;
        private final Map<Port, Integer> states = new HashMap<>();

        /** Asks each port that claims to have a manager. */
        Poll(Topology topology) {
            ports = Ports.endPorts(topology)
                    .filter(port -> port.info().filter(Managers::claimsManager).isPresent())
                    .toList();
        }

        /** Asks only those that answered before, so that a dead manager costs no time. */
        Poll(Managers before) {
            ports = List.copyOf(before.states().keySet());
        }

        Stream<RequestSequence> requests() {
            return ports.stream()
                    .map(port ->
                            Probe.of(smInfo(port), info -> states.put(port, info.get(SmInfo.STATE)), failure -> {}));
        }

        Managers result() {
            return new Managers(
                    Map.copyOf(states),
                    ports.stream().filter(port -> !states.containsKey(port)).toList());
        }
    }
}
