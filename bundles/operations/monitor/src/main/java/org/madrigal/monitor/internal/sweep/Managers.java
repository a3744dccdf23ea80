package org.madrigal.monitor.internal.sweep;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.madrigal.api.Request;
import org.madrigal.monitor.internal.fabric.KnownSubnet;
import org.madrigal.monitor.internal.fabric.Reachability;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.monitor.internal.requests.Probe;
import org.madrigal.monitor.internal.requests.RequestSequence;
import org.madrigal.topology.Port;
import org.madrigal.wire.Destination;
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

    /** By directed route if there is one, since that works with no LIDs. */
    static Request<SmInfo> smInfo(Port port) {
        return Request.get(SmInfo.TYPE)
                .to(port.route().map(Destination.class::cast).orElse(port.lid()));
    }

    static boolean claimsManager(PortInfo info) {
        return (info.get(PortInfo.CAPABILITY_MASK) & PortInfo.IS_SM) != 0;
    }

    /** Asks some ports for their SMInfo. */
    static final class Poll {
        private final List<Port> ports;
        private final Map<Port, Integer> states = new HashMap<>();

        /** Asks each port that claims to have a manager, and the last master if only its LID reaches it. */
        Poll(Reachability reach, Optional<KnownSubnet.Master> last) {
            Optional<PortId> master = last.map(known -> PortId.of(known.port()));
            ports = Ports.endPorts(reach.fabric().topology())
                    .filter(reach::answers)
                    .filter(port -> port.info()
                            .map(Managers::claimsManager)
                            .orElseGet(() -> master.equals(Optional.of(PortId.of(port)))))
                    .toList();
        }

        /** Asks only those that answered before, so that a dead manager costs no time. */
        Poll(Managers before) {
            ports = List.copyOf(before.states().keySet());
        }

        /** For those that have not answered yet. */
        Stream<RequestSequence> requests() {
            return ports.stream()
                    .filter(port -> !states.containsKey(port))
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
