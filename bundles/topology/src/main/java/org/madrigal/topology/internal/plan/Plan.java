package org.madrigal.topology.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;

/**
 * The cables that a fabric should have.
 *
 * @param cables as the file has them, so one may be there twice
 * @param dump what the cables were taken from, if that was a topology
 * @param hcaMap the adapter that the site means by a host's port, under the port's {@linkplain PortLabel#key key}
 */
public record Plan(List<Cable> cables, Optional<Topology> dump, Map<String, PortLabel> hcaMap, Coverage coverage) {
    public static Plan of(List<Cable> cables, Coverage coverage) {
        return new Plan(List.copyOf(cables), Optional.empty(), Map.of(), coverage);
    }

    public static Plan of(Topology dump, Coverage coverage) {
        List<Cable> cables = new ArrayList<>();
        for (Node node : dump.nodes()) {
            for (Port port : node.ports()) {
                port.peer()
                        .filter(peer -> peer.node() == node
                                ? peer.number() >= port.number()
                                : peer.node().index() > node.index())
                        .ifPresent(peer ->
                                cables.add(new Cable(CableEnd.of(port), CableEnd.of(peer), CableRate.of(port), "")));
            }
        }
        return new Plan(List.copyOf(cables), Optional.of(dump), Map.of(), coverage);
    }

    public Plan with(Coverage other) {
        return new Plan(cables, dump, hcaMap, other);
    }

    public Plan withHcaMap(Map<String, PortLabel> map) {
        return new Plan(cables, dump, Map.copyOf(map), coverage);
    }
}
