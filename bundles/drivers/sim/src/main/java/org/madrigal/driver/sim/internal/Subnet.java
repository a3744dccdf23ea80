package org.madrigal.driver.sim.internal;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.madrigal.api.PortEvent;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.PortState;

/** The fabric as its stand-in manager knows it. */
final class Subnet implements ManagedSubnet {
    private final Fabric fabric;
    private final Topology topology;

    Subnet(Fabric fabric, Topology topology) {
        this.fabric = fabric;
        this.topology = topology;
    }

    @Override
    public Optional<NodeHardware> manager() {
        return fabric.manager().home().map(port -> end(port).registers());
    }

    @Override
    public int term() {
        return fabric.manager().term();
    }

    @Override
    public long version() {
        // Under the monitor, so that it is never read halfway through a change.
        synchronized (fabric) {
            return fabric.manager().version();
        }
    }

    @Override
    public long nanoTime() {
        return fabric.nanoTime();
    }

    @Override
    public Optional<LinkEnd> peer(NodeHardware node, int port) {
        SimNode near = own(node).node();
        if (port < 1 || port > near.portCount() || !isUp(near.port(port))) {
            return Optional.empty();
        }
        return Optional.ofNullable(near.port(port).peer()).map(far -> new LinkEnd(end(far).registers(), far.number()));
    }

    @Override
    public void askToReregister(NodeHardware port) {
        end(own(port)).announce(PortEvent.CLIENT_REREGISTER);
    }

    @Override
    public void failOver(Guid guid) {
        SimNode node = topology.node(guid)
                .map(described -> fabric.nodes().get(described.index()))
                .orElseThrow(() -> new IllegalArgumentException("the fabric has no node " + guid));
        synchronized (fabric) {
            SimPort current = home();
            SimPort linked = Stream.concat(Stream.of(current), node.externalPorts().stream())
                    .filter(port -> port.node() == node)
                    .filter(Subnet::isUp)
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(node.described() + " has no link that is up"));
            fabric.manager().moveTo(end(linked).port());
        }
        fabric.nodes()
                .forEach(each -> each.endPorts().forEach(port -> end(port).announce(PortEvent.CLIENT_REREGISTER)));
    }

    @Override
    public void failOver() {
        List<SimNode> nodes = fabric.nodes();
        SimNode current = home().node();
        int from = current.described().index();
        SimNode next = IntStream.range(1, nodes.size())
                .mapToObj(step -> nodes.get((from + step) % nodes.size()))
                .filter(node ->
                        !node.isSwitch() && node.externalPorts().stream().anyMatch(Subnet::isUp))
                .findFirst()
                .orElse(current);
        failOver(next.described().guid());
    }

    private SimPort home() {
        return fabric.manager()
                .home()
                .orElseThrow(() -> new IllegalStateException("a real subnet manager has taken over this fabric"));
    }

    private static boolean isUp(SimPort port) {
        return port.info().state() != PortState.DOWN;
    }

    private static SimPort own(NodeHardware node) {
        return ((NodeRegisters) node).own();
    }

    private static EndPort end(SimPort port) {
        return Objects.requireNonNull(port.end());
    }
}
