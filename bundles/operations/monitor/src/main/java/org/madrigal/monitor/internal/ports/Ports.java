package org.madrigal.monitor.internal.ports;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** The state of a port, and the port under which a fault is reported. */
public final class Ports {
    private static final Comparator<Port> SWITCH_FIRST = Comparator.<Port, Boolean>comparing(
                    port -> !port.node().isSwitch())
            .thenComparing(port -> port.node().guid())
            .thenComparingInt(Port::number);

    private Ports() {}

    /** Whether discovery reached the port, as opposed to its being remembered. */
    public static boolean isSeen(Port port) {
        return port.route().isPresent();
    }

    public static boolean isUp(PortInfo info) {
        return info.physicalState() == PhysicalState.LINK_UP && info.state() != PortState.DOWN;
    }

    public static boolean saysDown(Port port) {
        return port.info().filter(info -> !isUp(info)).isPresent();
    }

    /** Whether either end of the link reports it down. */
    public static boolean isDown(Port port) {
        return saysDown(port) || port.peer().filter(Ports::saysDown).isPresent();
    }

    /** Whether the port waits for a subnet manager. */
    public static boolean isInactive(Port port) {
        return port.info()
                .filter(info -> isUp(info) && info.state() != PortState.ACTIVE)
                .isPresent();
    }

    /** Whether no link of the local port is up, so that nothing of the fabric can be seen. */
    public static boolean isLocalPortDown(Topology topology) {
        Port origin = topology.origin();
        return ofEndPort(origin).stream().allMatch(Ports::saysDown);
    }

    /** The ports that share an end port's address: all of a switch's, or else itself. */
    public static List<Port> ofEndPort(Port endPort) {
        return endPort.node().isSwitch() ? endPort.node().ports() : List.of(endPort);
    }

    /** Whether two ports are planes of one XDR port, which share its GUID and LID. */
    public static boolean arePlanes(Port one, Port other) {
        return one.node() == other.node()
                && one.guid().equals(other.guid())
                && one.lid().equals(other.lid());
    }

    public static boolean isFurtherPlane(Port endPort) {
        return endPort.node().endPorts().stream()
                .anyMatch(first -> first.number() < endPort.number() && isSeen(first) && arePlanes(first, endPort));
    }

    /** Whether either end of the link has told its state. */
    public static boolean isStateKnown(Port port) {
        return port.info().isPresent() || port.peer().flatMap(Port::info).isPresent();
    }

    /** The end under which a fault of the whole cable is reported, whichever end showed it. */
    public static Port leadingEnd(Port port) {
        return port.peer().filter(peer -> SWITCH_FIRST.compare(peer, port) < 0).orElse(port);
    }

    public static Stream<Port> all(Topology topology) {
        return topology.nodes().stream().flatMap(node -> node.ports().stream());
    }

    public static Stream<Port> endPorts(Topology topology) {
        return topology.nodes().stream().flatMap(node -> node.endPorts().stream());
    }

    /** The leading end of each cable. */
    public static Stream<Port> cables(Topology topology) {
        return all(topology).filter(port -> port.isLinked() && leadingEnd(port) == port);
    }

    /** For a switch its first cable, so that a fault of the switch is one finding and has two ends. Else the port itself. */
    public static Port cabled(Port port) {
        return port.node().isSwitch()
                ? port.node().ports().stream()
                        .filter(Port::isLinked)
                        .findFirst()
                        .orElse(port)
                : port;
    }
}
