package org.madrigal.monitor.internal;

import java.util.Map;
import java.util.Optional;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding.Kind;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.smp.NodeInfo;

/** Finds the nodes that are silent, or have the GUID or LID of another. */
final class NodeChecks {
    private NodeChecks() {}

    static void run(DiscoveredFabric discovered, Map<PortId, PmaState> agents, Findings findings) {
        for (Port port : discovered.deadEnds()) {
            port.peer()
                    .ifPresentOrElse(
                            peer -> findings.add(
                                    Kind.SILENT_NODE,
                                    cabled(peer),
                                    "it answers no SMP: it hangs, or has another M_Key"),
                            () -> findings.add(
                                    Kind.SILENT_NODE,
                                    port,
                                    "the link is up, but the node behind it answers no SMP: it hangs, or has another M_Key"));
        }
        for (Port port : discovered.agents()) {
            PmaState agent = agents.get(PortId.of(port));
            if (agent != null && agent.failure != null && DiscoveredFabric.isSeen(port)) {
                findings.add(Kind.SILENT_NODE, cabled(port), "it gives no counters: " + agent.failure.getMessage());
            }
        }
        discovered
                .lidConflicts()
                .forEach((port, rival) -> findings.add(
                        Kind.DUPLICATE_LID, cabled(port), port.lid() + " is also that of " + End.of(rival)));
        checkGuids(discovered, findings);
    }

    private static void checkGuids(DiscoveredFabric discovered, Findings findings) {
        Topology topology = discovered.topology();
        discovered.duplicates().forEach((id, problem) -> {
            Optional<End> far = problem.node()
                    .map(info -> new End(info.get(NodeInfo.NODE_GUID), info.get(NodeInfo.LOCAL_PORT), ""));
            String first = far.flatMap(end -> topology.node(end.node()))
                    .map(node -> "; the first is " + End.of(cabled(node.mainPort())))
                    .orElse("");
            findings.add(Kind.DUPLICATE_GUID, id.in(topology).orElseThrow(), far, problem.message() + first);
        });
        for (Node node : topology.nodes()) {
            for (Port port : node.endPorts()) {
                topology.port(port.guid())
                        .filter(first ->
                                first != port && DiscoveredFabric.isSeen(first) && DiscoveredFabric.isSeen(port))
                        .ifPresent(first -> findings.add(
                                Kind.DUPLICATE_GUID,
                                cabled(port),
                                "the port GUID " + port.guid() + " is also that of " + End.of(first)));
            }
        }
    }

    /** A switch's faults are reported under its first cable, so that each is one finding and has two ends. */
    private static Port cabled(Port port) {
        return port.node().isSwitch()
                ? port.node().ports().stream()
                        .filter(Port::isLinked)
                        .findFirst()
                        .orElse(port)
                : port;
    }
}
