package org.madrigal.checks.structure.internal.shape;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;

/** The adapters whose names start with one host's. Each port that is linked to a switch counts as one. */
public record Host(String name, List<Port> adapters) {
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /** In groups of like hosts: their names differ only in digits, and their adapters are of one model. */
    public static Collection<List<Host>> groups(Topology topology) {
        Map<String, List<Port>> byName = new TreeMap<>();
        for (Node node : topology.nodes(NodeType.CA)) {
            NodeNames.hostName(node)
                    .ifPresent(name -> node.ports().stream()
                            .filter(port -> port.isLinked() && Tree.across(port).isSwitch())
                            .forEach(port -> byName.computeIfAbsent(name, unused -> new ArrayList<>())
                                    .add(port)));
        }
        return byName.entrySet().stream()
                .map(host -> new Host(
                        host.getKey(),
                        host.getValue().stream()
                                .sorted(Comparator.comparing(Host::slot))
                                .toList()))
                .collect(Collectors.groupingBy(Host::kind, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** What tells an adapter from the others of its host, such as {@code mlx5_1} or {@code HCA-1 port 2}. */
    public static String slot(Port adapter) {
        String name = adapter.node().name().strip();
        return (name.substring(NodeNames.host(adapter.node()).length())
                        + (adapter.number() > 1 ? " port " + adapter.number() : ""))
                .strip();
    }

    /** Whether its adapters are called {@code HCA-1}, {@code mlx5_0} or in some other way. */
    public String naming() {
        return DIGITS.matcher(slot(adapters.get(0))).replaceAll("#");
    }

    public List<String> slots() {
        return adapters.stream().map(Host::slot).toList();
    }

    public Set<Node> leaves() {
        return adapters.stream().map(Tree::across).collect(Collectors.toSet());
    }

    private String kind() {
        return DIGITS.matcher(name).replaceAll("#") + " "
                + adapters.get(0).node().info().get(NodeInfo.DEVICE_ID);
    }
}
