package org.madrigal.monitor.internal.fabric;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;

/**
 * What an operator has asked the next sweep to drop.
 *
 * @param all every cable and node that is gone
 * @param downCables the cables that are seen to be down and what only they lead to, but no totals
 */
public record Forget(boolean all, boolean downCables, Set<Guid> nodes) {
    public static final Forget NOTHING = new Forget(false, false, Set.of());

    public Forget and(Forget more) {
        Set<Guid> both = new HashSet<>(nodes);
        both.addAll(more.nodes);
        return new Forget(all || more.all, downCables || more.downCables, Set.copyOf(both));
    }

    /** Whether the node's totals go, if it is gone. */
    public boolean dropsTotalsOf(Guid node) {
        return all || nodes.contains(node);
    }

    /** Accepts the ports of the topology whose cables stay though they were not found. */
    Predicate<Port> keepsIn(Topology topology) {
        Set<Port> connected = downCables ? Reach.from(topology.origin(), port -> !Ports.isDown(port)) : Set.of();
        return port -> !dropsTotalsOf(port.node().guid())
                && (!downCables || (connected.contains(port.endPort()) && !Ports.isDown(port)));
    }
}
