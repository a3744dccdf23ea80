package org.madrigal.monitor.internal.plan;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.madrigal.topology.Node;
import org.madrigal.topology.Topology;

/** Finds each planned node in the fabric: by name, else by GUID, else by its neighbours. */
final class NodeMatcher {
    private final Topology fabric;
    private final NameIndex index;
    private final List<PlannedNode> planned;
    private final Map<String, List<PlannedNode>> byName;
    private final Map<String, List<PlannedNode>> byHost;
    private final Map<Node, PlannedNode> matches = new HashMap<>();
    private final Map<Pair, Integer> votes = new HashMap<>();
    private final Queue<Candidate> candidates = new PriorityQueue<>(Comparator.comparingInt(Candidate::votes)
            .reversed()
            .thenComparingInt(candidate -> candidate.pair().node().index()));

    private record Pair(PlannedNode planned, Node node) {}

    private record Candidate(Pair pair, int votes) {}

    private NodeMatcher(List<PlannedNode> planned, Topology fabric, NameIndex index) {
        this.planned = planned;
        this.fabric = fabric;
        this.index = index;
        byName = planned.stream().collect(Collectors.groupingBy(PlannedNode::key));
        byHost = planned.stream()
                .filter(node -> !node.isSwitch() && !node.isUnnamed())
                .collect(Collectors.groupingBy(
                        node -> PlanNames.host(node.key()), LinkedHashMap::new, Collectors.toList()));
    }

    /** Sets each planned node's match, and returns them the other way round. */
    static Map<Node, PlannedNode> match(List<PlannedNode> planned, Topology fabric, NameIndex index) {
        var matcher = new NodeMatcher(planned, fabric, index);
        // A switch that has been replaced is remembered while one of its cables is down, and must not take its
        // successor's place.
        matcher.matchAmong(Sight::isSeen);
        matcher.matchAmong(node -> !Sight.isSeen(node));
        return matcher.matches;
    }

    private void matchAmong(Predicate<Node> among) {
        planned.forEach(node -> byName(node).filter(among).ifPresent(found -> take(node, found)));
        planned.forEach(node -> node.guid().flatMap(fabric::node).filter(among).ifPresent(found -> take(node, found)));
        matchLastAdapters(among);
        planned.stream().filter(node -> node.match().isPresent()).forEach(this::voteForNeighbours);
        // The best supported first, so that one crossed cable misleads nothing.
        for (Candidate best = candidates.poll(); best != null; best = candidates.poll()) {
            Pair pair = best.pair();
            if (isOpen(pair.planned(), pair.node()) && 2L * best.votes() >= cabledNeighbours(pair.planned())) {
                take(pair.planned(), pair.node());
                voteForNeighbours(pair.planned());
            }
        }
        votes.clear();
        matchLastAdapters(among);
    }

    private Optional<Node> byName(PlannedNode node) {
        List<Node> named = index.named(node.key());
        boolean tellsItApart =
                named.size() == 1 && byName.getOrDefault(node.key(), List.of()).size() == 1 && !node.isUnnamed();
        return tellsItApart ? Optional.of(named.get(0)) : Optional.empty();
    }

    /** A host's one adapter that is left in the plan is its one that is left in the fabric, though the plan calls it ib0. */
    private void matchLastAdapters(Predicate<Node> among) {
        byHost.forEach((host, adapters) -> {
            List<PlannedNode> open = adapters.stream()
                    .filter(node -> node.match().isEmpty())
                    .limit(2)
                    .toList();
            if (open.size() == 1) {
                List<Node> free = index.adaptersOf(host).stream()
                        .filter(node -> !matches.containsKey(node))
                        .distinct()
                        .limit(2)
                        .toList();
                if (free.size() == 1 && among.test(free.get(0)) && mayBe(open.get(0), free.get(0))) {
                    take(open.get(0), free.get(0));
                }
            }
        });
    }

    /** Each cable that arrives at the planned port number is a vote for the node that it arrives at. */
    private void voteForNeighbours(PlannedNode matched) {
        for (PlannedPort port : matched.ports().values()) {
            PlannedNode neighbour = port.farNode();
            Sight.peer(matched.match().orElseThrow(), port.number())
                    .filter(peer -> peer.number() == port.farNumber()
                            && isOpen(neighbour, peer.node())
                            && mayBe(neighbour, peer.node()))
                    .map(peer -> new Pair(neighbour, peer.node()))
                    .ifPresent(pair -> candidates.add(new Candidate(pair, votes.merge(pair, 1, Integer::sum))));
        }
    }

    private static long cabledNeighbours(PlannedNode node) {
        return node.ports().values().stream()
                .filter(port -> port.farNode()
                        .match()
                        .flatMap(far -> Sight.peer(far, port.farNumber()))
                        .isPresent())
                .count();
    }

    /** False where the adapter's own name says that it is another: of the same host, or of a host that the plan has elsewhere. */
    private boolean mayBe(PlannedNode node, Node found) {
        return found.isSwitch()
                || NameIndex.keys(found).stream()
                        .filter(key -> !PlanNames.isUnnamed(key))
                        .noneMatch(key -> PlanNames.host(key).equals(PlanNames.host(node.key()))
                                ? PlanNames.areSiblings(key, node.key())
                                : byHost.containsKey(PlanNames.host(key)) && !node.isUnnamed());
    }

    private boolean isOpen(PlannedNode node, Node found) {
        return node.match().isEmpty() && !matches.containsKey(found) && node.isSwitch() == found.isSwitch();
    }

    private void take(PlannedNode node, Node found) {
        if (isOpen(node, found)) {
            node.matchWith(found);
            matches.put(found, node);
        }
    }
}
