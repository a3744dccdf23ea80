package org.madrigal.checks.structure.internal.shape;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.topology.Node;
import org.madrigal.topology.Topology;

/**
 * A host with fewer adapters than its like.
 *
 * @param lacks the slots that they have and it has not, if their names tell
 * @param leafMissing whether other hosts on just its leaves lack the same, and none there is whole
 */
public record AdapterShortage(Host host, int usual, List<String> lacks, boolean leafMissing) {
    /** More hosts than this, each with less than half the usual adapters, are another kind of host. */
    private static final int MOST_ODD_HOSTS = 2;

    public static List<AdapterShortage> in(Topology topology) {
        return Host.groups(topology).stream().flatMap(AdapterShortage::among).toList();
    }

    private static Stream<AdapterShortage> among(List<Host> like) {
        Map<Integer, List<Host>> byCount = like.stream()
                .collect(Collectors.groupingBy(host -> host.adapters().size(), TreeMap::new, Collectors.toList()));
        Votes.Usual<Integer> usual = Votes.<Integer>usual(
                        like.stream().map(Host::adapters).map(List::size))
                .orElseThrow();
        List<Host> whole = byCount.getOrDefault(usual.value(), List.of());
        Set<Node> wholeLeaves =
                whole.stream().flatMap(host -> host.leaves().stream()).collect(Collectors.toSet());
        Map<String, List<String>> slots = new HashMap<>();
        whole.stream()
                .collect(Collectors.groupingBy(Host::naming))
                .forEach((naming, hosts) -> Votes.usual(
                                hosts.stream().map(Host::slots), Comparator.comparing(Object::toString))
                        .ifPresent(most -> slots.put(naming, most.value())));
        Map<Set<Node>, Long> byLeaves =
                like.stream().collect(Collectors.groupingBy(Host::leaves, Collectors.counting()));
        return byCount.entrySet().stream()
                .filter(hosts -> usual.count() > 1 && hosts.getKey() < usual.value())
                .filter(hosts ->
                        2 * hosts.getKey() >= usual.value() || hosts.getValue().size() <= MOST_ODD_HOSTS)
                .flatMap(hosts -> hosts.getValue().stream())
                .map(host -> new AdapterShortage(
                        host,
                        usual.value(),
                        slots.getOrDefault(host.naming(), List.of()).stream()
                                .filter(slot -> !host.slots().contains(slot))
                                .toList(),
                        whole.get(0).leaves().size() > host.leaves().size()
                                && byLeaves.getOrDefault(host.leaves(), 0L) > 1
                                && Collections.disjoint(host.leaves(), wholeLeaves)));
    }

    /** Such as {@code HCA-5}. */
    public String lacking() {
        return lacks.size() == usual - host.adapters().size() ? String.join(", ", lacks) : "an adapter";
    }
}
