package org.madrigal.driver.sim.internal.device;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.madrigal.api.PortEvent;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.driver.sim.internal.hardware.SimNode;
import org.madrigal.driver.sim.internal.hardware.SimPort;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.PortState;

/** The fabric as the built-in SM knows it, for the SA agent. */
final class SimManagedSubnet implements ManagedSubnet {
    private final Simulation sim;
    private final Map<SimPort, NodeHardware> registers;

    /** @param registers those of each end port */
    SimManagedSubnet(Simulation sim, Map<SimPort, NodeHardware> registers) {
        this.sim = sim;
        this.registers = registers;
    }

    @Override
    public Optional<NodeHardware> manager() {
        synchronized (sim) {
            return sim.manager.port().map(this::registers);
        }
    }

    @Override
    public int generation() {
        synchronized (sim) {
            return sim.manager.generation();
        }
    }

    @Override
    public long version() {
        synchronized (sim) {
            return sim.manager.version();
        }
    }

    @Override
    public long nanoTime() {
        return sim.nanoTime();
    }

    @Override
    public Optional<LinkEnd> peer(NodeHardware node, int port) {
        synchronized (sim) {
            SimNode near = own(node).node();
            if (port < 1 || port > near.portCount() || !isUp(near.port(port))) {
                return Optional.empty();
            }
            return Optional.ofNullable(near.port(port).peer()).map(far -> new LinkEnd(registers(far), far.number()));
        }
    }

    @Override
    public void askToReregister(NodeHardware port) {
        synchronized (sim) {
            own(port).raise(PortEvent.CLIENT_REREGISTER);
        }
    }

    @Override
    public void failOver(Guid guid) {
        synchronized (sim) {
            SimNode node = sim.fabric.node(guid);
            SimPort current = smPort();
            SimPort linked = Stream.concat(Stream.of(current), node.externalPorts().stream())
                    .filter(port -> port.node() == node)
                    .filter(SimManagedSubnet::isUp)
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(node.described() + " has no link that is up"));
            sim.manager.moveTo(linked.endPort());
            sim.fabric.endPorts().forEach(port -> port.raise(PortEvent.CLIENT_REREGISTER));
        }
    }

    @Override
    public void failOver() {
        synchronized (sim) {
            List<SimNode> nodes = sim.fabric.nodes();
            SimNode current = smPort().node();
            int from = current.described().index();
            SimNode next = IntStream.range(1, nodes.size())
                    .mapToObj(step -> nodes.get((from + step) % nodes.size()))
                    .filter(node ->
                            !node.isSwitch() && node.externalPorts().stream().anyMatch(SimManagedSubnet::isUp))
                    .findFirst()
                    .orElse(current);
            failOver(next.described().guid());
        }
    }

    private SimPort smPort() {
        return sim.manager
                .port()
                .orElseThrow(() -> new IllegalStateException("a real subnet manager has taken over this fabric"));
    }

    private static boolean isUp(SimPort port) {
        return port.state() != PortState.DOWN;
    }

    private static SimPort own(NodeHardware node) {
        return ((NodeRegisters) node).own();
    }

    private NodeHardware registers(SimPort port) {
        return Objects.requireNonNull(registers.get(port.endPort()));
    }
}
