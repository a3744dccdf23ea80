package org.madrigal.monitor.internal.counters;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.internal.fabric.Reachability;
import org.madrigal.monitor.internal.settings.Shard;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;

/** The watched ports of one sweep. It is immutable. */
public final class SweptPorts {
    private final @Nullable SweptPort[][] byNode;
    private final List<SweptPort> all;
    private final Reachability reach;

    public SweptPorts(Reachability reach, Shard shard, CounterTotals counterTotals, List<NodeCounterRead> reads) {
        this.reach = reach;
        Topology topology = reach.fabric().topology();
        byNode = new SweptPort[topology.nodes().size()][];
        for (Node node : topology.nodes()) {
            byNode[node.index()] = new SweptPort[shard.owns(node.guid()) ? node.portCount() + 1 : 0];
        }
        reads.forEach(read -> read.results().forEach(result -> put(result.port(), counterTotals, true)));
        List<SweptPort> linked = new ArrayList<>();
        for (Node node : topology.nodes()) {
            for (Port port : shard.owns(node.guid()) ? node.ports() : List.<Port>of()) {
                if (port.isLinked()) {
                    linked.add(of(port).orElseGet(() -> put(port, counterTotals, false)));
                }
            }
        }
        all = List.copyOf(linked);
    }

    public List<SweptPort> all() {
        return all;
    }

    public Optional<SweptPort> of(Port port) {
        int node = port.node().index();
        return node < byNode.length && port.number() < byNode[node].length
                ? Optional.ofNullable(byNode[node][port.number()]).filter(status -> status.port() == port)
                : Optional.empty();
    }

    private SweptPort put(Port port, CounterTotals counterTotals, boolean fresh) {
        var status = new SweptPort(port, counterTotals.get(port), fresh, reach.knowsLink(port));
        byNode[port.node().index()][port.number()] = status;
        return status;
    }
}
