package org.madrigal.checks.structure.internal.shape;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.madrigal.monitor.Inspection;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.structure.Tiers;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PhysicalState;

/** A fabric's switches in tiers, if it is built as a tree. */
public final class Tree {
    private static final int MOST_TIERS = 4;
    private static final double LEAST_SHARE = 0.75;

    private final int[] tiers;
    private final List<Node> switches;
    private final Map<Node, List<Port>> uplinks = new HashMap<>();
    private final Map<Node, List<Port>> downlinks = new HashMap<>();

    private Tree(Topology topology) {
        tiers = Tiers.of(topology);
        switches = topology.nodes(NodeType.SWITCH);
        for (Node node : switches) {
            uplinks.put(node, linksTo(tier(node) + 1, node));
            downlinks.put(node, linksTo(tier(node) - 1, node));
        }
    }

    /** Empty for a single tier, a torus or a dragonfly, of which the run then cannot tell. */
    public static Optional<Tree> of(Inspection sweep) {
        var tree = new Tree(sweep.topology());
        sweep.holdsUntilDiscovery();
        if (tree.isTree()) {
            sweep.judgesOnly(port -> isFullySeen(port.node()));
            return Optional.of(tree);
        }
        sweep.cannotTell("the switches do not form a tree of two or more tiers");
        return Optional.empty();
    }

    /** False for a node that is only remembered, whose findings stand as not seen. */
    public static boolean isReached(Node node) {
        return node.endPorts().stream().anyMatch(port -> port.route().isPresent());
    }

    /** Whether each of its ports is known to have no cable, or where that leads. */
    public static boolean isFullySeen(Node node) {
        return isReached(node)
                && node.ports().stream()
                        .allMatch(port -> port.isLinked()
                                || port.info()
                                        .filter(info -> info.physicalState() != PhysicalState.LINK_UP)
                                        .isPresent());
    }

    public static Node across(Port link) {
        return link.peer().orElseThrow().node();
    }

    public List<Node> switches() {
        return switches;
    }

    /** 1 for a leaf, and 0 for a host. */
    public int tier(Node node) {
        return tiers[node.index()];
    }

    public List<Port> uplinks(Node node) {
        return uplinks.getOrDefault(node, List.of());
    }

    /** Of a leaf, those to its hosts. */
    public List<Port> downlinks(Node node) {
        return downlinks.getOrDefault(node, List.of());
    }

    /** The other switches of its tier that are linked to at least half of those above it, such as the leaves of its pod. */
    public List<Node> siblings(Node node) {
        List<Node> above = distinctEnds(uplinks(node));
        Map<Node, Integer> shared = new LinkedHashMap<>();
        above.forEach(upper -> distinctEnds(downlinks(upper)).forEach(other -> shared.merge(other, 1, Integer::sum)));
        shared.remove(node);
        return shared.keySet().stream()
                .filter(other -> 2 * shared.getOrDefault(other, 0) >= above.size())
                .toList();
    }

    /** The cables between switches that do not join one tier to the next, each by one end. */
    public Stream<Port> strayLinks() {
        return switchLinks().filter(this::isStray);
    }

    /** The ports of a switch that could take an uplink: those with a stray link, and then those with none. */
    public List<Port> sparePorts(Node node) {
        return Stream.concat(
                        node.ports().stream()
                                .filter(port -> port.isLinked() && across(port).isSwitch() && isStray(port)),
                        node.ports().stream().filter(port -> !port.isLinked()))
                .toList();
    }

    private boolean isStray(Port link) {
        return Math.abs(tier(link.node()) - tier(across(link))) != 1;
    }

    /** Most links lead up or down, and from most leaves a way up and then down leads to most others. */
    private boolean isTree() {
        int top = switches.stream().mapToInt(this::tier).max().orElse(0);
        if (top < 2
                || top > MOST_TIERS
                || strayLinks().count() > (1 - LEAST_SHARE) * switchLinks().count()) {
            return false;
        }
        List<Node> leaves = switches.stream().filter(node -> tier(node) == 1).toList();
        return IntStream.of(0, leaves.size() / 2, leaves.size() - 1)
                        .filter(at -> leavesReachedFrom(leaves.get(at)) >= LEAST_SHARE * leaves.size())
                        .count()
                >= 2;
    }

    private long leavesReachedFrom(Node leaf) {
        return follow(follow(Set.of(leaf), this::uplinks), this::downlinks).stream()
                .filter(node -> tier(node) == 1)
                .count();
    }

    private static Set<Node> follow(Set<Node> start, Function<Node, List<Port>> links) {
        Set<Node> reached = new HashSet<>(start);
        Queue<Node> next = new ArrayDeque<>(start);
        while (!next.isEmpty()) {
            links.apply(next.remove()).stream()
                    .map(Tree::across)
                    .filter(reached::add)
                    .forEach(next::add);
        }
        return reached;
    }

    private Stream<Port> switchLinks() {
        return switches.stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.peer()
                        .filter(peer -> peer.node().isSwitch() && isFirst(port, peer))
                        .isPresent());
    }

    private static boolean isFirst(Port end, Port other) {
        return end.node() == other.node()
                ? end.number() <= other.number()
                : end.node().index() < other.node().index();
    }

    private List<Port> linksTo(int tier, Node node) {
        return node.ports().stream()
                .filter(port -> port.isLinked()
                        && tier(across(port)) == tier
                        && !across(port).isAggregationNode())
                .toList();
    }

    private static List<Node> distinctEnds(List<Port> links) {
        return links.stream().map(Tree::across).distinct().toList();
    }
}
