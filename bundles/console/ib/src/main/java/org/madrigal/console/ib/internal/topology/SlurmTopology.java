package org.madrigal.console.ib.internal.topology;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.console.CommandFailure;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.topology.internal.structure.Tiers;
import org.madrigal.wire.smp.NodeType;

/**
 * Writes topology.conf for Slurm's tree plugin. A switch with hosts is a leaf, and any other lies above its neighbours
 * that are closer to the leaves. Hosts are known by the first word of their adapters' names.
 */
final class SlurmTopology {
    private static final String ROOT = "fabric";

    private final Consumer<String> warnings;
    private final Pattern adapters;
    private final int[] tiers;
    private final List<Node> switches;
    private final Map<String, Long> nameCounts;

    /** Only the adapters count in whose name the pattern is found. */
    SlurmTopology(Topology topology, Pattern adapters, Consumer<String> warnings) {
        this.adapters = adapters;
        tiers = Tiers.of(topology);
        this.warnings = warnings;
        switches = topology.nodes(NodeType.SWITCH);
        nameCounts = switches.stream().collect(Collectors.groupingBy(NodeNames::host, Collectors.counting()));
    }

    void write(Appendable out) throws IOException {
        // Each switch that is written, and the numbers of the hosts below it.
        Map<Node, BitSet> placed = new LinkedHashMap<>();
        Map<String, Integer> hostNumbers = new HashMap<>();
        List<String> lines = new ArrayList<>();
        for (Node leaf : switches) {
            NavigableSet<String> hosts = hostsOn(leaf);
            if (!hosts.isEmpty()) {
                var below = new BitSet();
                hosts.forEach(host -> below.set(hostNumbers.computeIfAbsent(host, unused -> hostNumbers.size())));
                placed.put(leaf, below);
                lines.add("SwitchName=" + name(leaf) + " Nodes=" + String.join(",", hosts));
            }
        }
        warnOfHostsUnderSeveralLeaves(placed.values(), hostNumbers);
        if (placed.isEmpty()) {
            throw new CommandFailure(
                    "no adapter on a switch is named after its host; name them with --node-name-map, or check --adapters");
        }
        Set<Node> tops = new LinkedHashSet<>(placed.keySet());
        for (var tier = tierAbove(placed.keySet()); !tier.isEmpty(); tier = tierAbove(placed.keySet())) {
            tier.forEach((parent, children) -> {
                var below = new BitSet();
                children.forEach(child -> below.or(placed.get(child)));
                placed.put(parent, below);
                tops.removeAll(children);
                tops.add(parent);
                lines.add("SwitchName=" + name(parent) + " Switches=" + names(children));
            });
        }
        if (placed.values().stream().noneMatch(below -> below.cardinality() == hostNumbers.size())) {
            lines.add("# No switch lies above all hosts. This one stands for the fabric, so that a job can span it.");
            lines.add("SwitchName=" + ROOT + " Switches=" + names(tops));
        }
        out.append(String.join("\n", lines)).append('\n');
    }

    private void warnOfHostsUnderSeveralLeaves(Collection<BitSet> leaves, Map<String, Integer> hostNumbers) {
        List<String> repeated = hostNumbers.entrySet().stream()
                .filter(host -> leaves.stream()
                                .filter(leaf -> leaf.get(host.getValue()))
                                .count()
                        > 1)
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        if (!repeated.isEmpty()) {
            warnings.accept(repeated.size() + (repeated.size() == 1 ? " host stands" : " hosts stand")
                    + " under several leaves, such as " + repeated.get(0)
                    + "; --adapters picks one adapter of each, as in --adapters mlx5_0");
        }
    }

    /** A leaf with no hosts lies above nothing. */
    private Map<Node, Set<Node>> tierAbove(Set<Node> placed) {
        Map<Node, Set<Node>> tier = new LinkedHashMap<>();
        for (Node node : switches) {
            if (!placed.contains(node) && tiers[node.index()] > 1) {
                neighbours(node)
                        .filter(placed::contains)
                        .forEach(child -> tier.computeIfAbsent(node, unused -> new HashSet<>())
                                .add(child));
            }
        }
        return tier;
    }

    private NavigableSet<String> hostsOn(Node leaf) {
        NavigableSet<String> hosts = new TreeSet<>();
        neighbours(leaf)
                .filter(node -> node.type() == NodeType.CA && !node.isAggregationNode())
                .filter(adapter -> adapters.matcher(adapter.name()).find())
                .forEach(adapter -> NodeNames.hostName(adapter)
                        .ifPresentOrElse(
                                hosts::add,
                                () -> warnings.accept(
                                        adapter + " is left out, since its name does not start with a host's")));
        return hosts;
    }

    private String names(Set<Node> nodes) {
        return nodes.stream().map(this::name).sorted().collect(Collectors.joining(","));
    }

    /** Its ID, unless it has a plain name of its own that could not be taken for another's ID. */
    private String name(Node node) {
        String name = NodeNames.host(node);
        boolean usable = NodeNames.isPlain(name)
                && nameCounts.getOrDefault(name, 0L) == 1
                && !name.matches(ROOT + "|S-\\p{XDigit}{16}");
        return usable ? name : node.id();
    }

    private static Stream<Node> neighbours(Node node) {
        return node.ports().stream().flatMap(port -> port.peer().stream()).map(Port::node);
    }
}
