package org.madrigal.monitor.internal.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.madrigal.topology.Node;
import org.madrigal.topology.Topology;

/** A fabric's nodes by the {@linkplain PlanNames#key keys} of their descriptions and of their mapped names. */
final class NameIndex {
    private final Map<String, List<Node>> byName = new HashMap<>();
    private final Map<String, List<Node>> byHost = new HashMap<>();
    private final Map<String, List<Node>> byOrdinal = new HashMap<>();
    private final Set<String> directors = new HashSet<>();

    NameIndex(Topology fabric) {
        // What is only remembered comes last, since it may have been replaced by a node of the same name.
        fabric.nodes().stream()
                .sorted(Comparator.comparing(node -> !Sight.isSeen(node)))
                .forEach(this::add);
    }

    static List<String> keys(Node node) {
        return Stream.of(node.name(), node.description().text())
                .distinct()
                .map(PlanNames::key)
                .distinct()
                .toList();
    }

    /** The nodes with this name. {@code mlx5_0} finds {@code HCA-1} too. */
    List<Node> named(String key) {
        List<Node> exact = byName.get(key);
        if (exact != null) {
            return exact;
        }
        return key.contains(" ") ? byOrdinal.getOrDefault(ordinalKey(key), List.of()) : List.of();
    }

    List<Node> adaptersOf(String host) {
        return byHost.getOrDefault(host, List.of());
    }

    boolean isDirector(String key) {
        return directors.contains(key);
    }

    private void add(Node node) {
        for (String key : keys(node)) {
            put(byName, key, node);
            if (node.isSwitch() && key.contains("/")) {
                directors.add(key.substring(0, key.indexOf('/')));
            } else if (!node.isSwitch() && !PlanNames.isUnnamed(key)) {
                byHost.computeIfAbsent(PlanNames.host(key), host -> new ArrayList<>())
                        .add(node);
                if (PlanNames.ordinal(key) > 0) {
                    put(byOrdinal, ordinalKey(key), node);
                }
            }
        }
    }

    private static void put(Map<String, List<Node>> index, String key, Node node) {
        List<Node> nodes = index.computeIfAbsent(key, name -> new ArrayList<>(1));
        if (nodes.isEmpty() || Sight.isSeen(node) || !Sight.isSeen(nodes.get(0))) {
            nodes.add(node);
        }
    }

    private static String ordinalKey(String key) {
        return PlanNames.host(key) + " " + PlanNames.ordinal(key);
    }
}
