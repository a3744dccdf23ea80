package org.madrigal.console.fabric.internal;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.madrigal.console.CommandFailure;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.wire.smp.NodeType;

/** The linked adapter ports of some hosts. */
record JobHosts(int count, List<String> unknown, List<Port> adapters) {
    /** A host may have its domain in the list or in the fabric, and any letter case. */
    static JobHosts in(Topology topology, List<String> names) {
        Map<String, List<Node>> byHost = topology.nodes(NodeType.CA).stream()
                .collect(Collectors.groupingBy(
                        node -> NodeNames.hostName(node).map(JobHosts::key).orElse("")));
        byHost.remove("");
        List<String> unknown =
                names.stream().filter(name -> !byHost.containsKey(key(name))).toList();
        if (unknown.size() == names.size()) {
            throw new CommandFailure("no adapter is named for " + names.get(0)
                    + (names.size() > 1 ? " or the other hosts" : "") + NodeNames.suggestions(topology, names.get(0)));
        }
        return new JobHosts(
                names.size(),
                unknown,
                names.stream()
                        .map(JobHosts::key)
                        .distinct()
                        .flatMap(host -> byHost.getOrDefault(host, List.of()).stream())
                        .flatMap(node -> node.ports().stream())
                        .filter(Port::isLinked)
                        .toList());
    }

    /** Those that can send. Another shard's are taken to be active. */
    List<Port> usable(Snapshot sweep) {
        return adapters.stream()
                .filter(port -> port.lid().isUnicast() && port.route().isPresent())
                .filter(port -> sweep.status(port)
                        .filter(status -> status.state() == PortStatus.State.INACTIVE)
                        .isEmpty())
                .toList();
    }

    private static String key(String host) {
        return host.toLowerCase(Locale.ROOT).replaceFirst("\\.[a-z].*", "");
    }
}
