package org.madrigal.checks.structure.internal.shape;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;

/**
 * How a switch's uplinks fall short of those of its {@linkplain Tree#siblings siblings}.
 *
 * @param usual how many uplinks most of them have
 * @param missing a switch above for each cable that most of them have to it, and this one lacks
 */
public record UplinkShortage(
        Node node, List<Port> uplinks, List<Port> spare, int usual, List<Node> missing, List<Node> siblings) {
    /** Of each switch that has siblings, whether it lacks anything or not. */
    public static Stream<UplinkShortage> in(Tree tree) {
        Map<Node, Map<Node, Long>> cables = new HashMap<>();
        tree.switches()
                .forEach(node -> cables.put(
                        node,
                        tree.uplinks(node).stream()
                                .collect(Collectors.groupingBy(Tree::across, Collectors.counting()))));
        return tree.switches().stream().filter(Tree::isFullySeen).flatMap(node -> {
            List<Node> siblings = tree.siblings(node);
            return Votes.<Integer>usual(siblings.stream().map(tree::uplinks).map(List::size))
                    .map(usual -> new UplinkShortage(
                            node,
                            tree.uplinks(node),
                            tree.sparePorts(node),
                            usual.value(),
                            missing(node, siblings, cables),
                            siblings))
                    .stream();
        });
    }

    /** How many uplinks it has too few. A switch that only spreads them in another way has 0. */
    public int shortBy() {
        return Math.max(0, usual - uplinks.size());
    }

    /** The switches above that it has no link to. */
    public List<Node> unlinked() {
        return missing.stream()
                .distinct()
                .filter(upper -> uplinks.stream().noneMatch(link -> Tree.across(link) == upper))
                .toList();
    }

    /** A spare port for each uplink that it is short of, with where that should lead. The ports that its siblings use come first. */
    public Map<Port, Optional<Node>> cablesToAdd() {
        List<Port> free = new ArrayList<>(spare);
        Map<Port, Optional<Node>> cables = new LinkedHashMap<>();
        for (int cable = 0; cable < shortBy() && !free.isEmpty(); cable++) {
            Optional<Node> upper = missing.stream().skip(cable).findFirst();
            Port port = Collections.max(free, Comparator.comparingLong(it -> siblingsUsing(it.number(), upper)));
            free.remove(port);
            cables.put(port, upper);
        }
        return cables;
    }

    /** Such as {@code 14 uplinks, where its like have 18}. */
    public String counts() {
        return uplinks.size() + (uplinks.size() == 1 ? " uplink" : " uplinks") + ", where its like have " + usual;
    }

    long siblingsUsing(int number, Optional<Node> upper) {
        return siblings.stream()
                .filter(other -> other.hasPort(number) && other.port(number).isLinked())
                .map(other -> Tree.across(other.port(number)))
                .filter(peer -> upper.map(peer::equals).orElseGet(peer::isSwitch))
                .count();
    }

    private static List<Node> missing(Node node, List<Node> siblings, Map<Node, Map<Node, Long>> cables) {
        Map<Node, List<Long>> theirs = new TreeMap<>(Comparator.comparing(Node::guid));
        siblings.forEach(other -> cables.getOrDefault(other, Map.of())
                .forEach((upper, count) -> theirs.computeIfAbsent(upper, unused -> new ArrayList<>())
                        .add(count)));
        List<Node> missing = new ArrayList<>();
        theirs.forEach((upper, counts) -> {
            long own = cables.getOrDefault(node, Map.of()).getOrDefault(upper, 0L);
            // The siblings that have no link to it vote too.
            long median = counts.stream()
                    .sorted(Comparator.reverseOrder())
                    .skip(siblings.size() / 2)
                    .findFirst()
                    .orElse(0L);
            missing.addAll(Collections.nCopies((int) Math.max(0, median - own), upper));
        });
        return missing;
    }
}
