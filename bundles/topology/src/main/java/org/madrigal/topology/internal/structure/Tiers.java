package org.madrigal.topology.internal.structure;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Predicate;
import org.madrigal.topology.Node;
import org.madrigal.topology.Topology;
import org.madrigal.wire.smp.NodeType;

/** Works out tiers from the cabling alone: 0 for all but switches, 1 for leaves, and one more for each hop above. */
public final class Tiers {
    /** A spine does not become a leaf because a management host hangs from it. */
    private static final int MOST_SWITCH_LINKS_PER_HOST_OF_A_LEAF = 8;

    private static final int MOST_CORES_PER_SWITCH_OF_A_FOURTH_TIER = 8;
    private static final int CORE = 3;

    private Tiers() {}

    /** By {@link Node#index}. */
    public static int[] of(Topology topology) {
        int[] tiers = new int[topology.nodes().size()];
        List<Node> switches = topology.nodes(NodeType.SWITCH);
        long[] hosts = topology.nodes().stream()
                .mapToLong(node -> node.isSwitch() ? hosts(node) : 0)
                .toArray();
        climb(switches, node -> isLeaf(node, hosts), tiers);
        // Where no switch looks like a leaf, as when most hosts are off.
        climb(switches, node -> hosts[node.index()] > 0, tiers);
        climb(switches, node -> true, tiers);
        switches.stream()
                .filter(node -> tiers[node.index()] == CORE && hasTheUplinksOfALeaf(node, tiers))
                .toList()
                .forEach(emptyLeaf -> tiers[emptyLeaf.index()] = 1);
        liftCores(switches, tiers);
        foldBranches(tiers);
        return tiers;
    }

    /** A core does not become a spine because one leaf is cabled to it. */
    private static void liftCores(List<Node> switches, int[] tiers) {
        switches.stream()
                .filter(node -> tiers[node.index()] == CORE - 1
                        && neighboursIn(CORE, node, tiers) == 0
                        && neighboursIn(CORE - 1, node, tiers) > 2 * neighboursIn(1, node, tiers))
                .toList()
                .forEach(core -> tiers[core.index()] = CORE);
    }

    private static long neighboursIn(int tier, Node node, int[] tiers) {
        return neighbours(node).stream()
                .distinct()
                .filter(peer -> tiers[peer.index()] == tier)
                .count();
    }

    /** A leaf with no hosts is as far from them as a core is. */
    private static boolean hasTheUplinksOfALeaf(Node node, int[] tiers) {
        List<Node> uplinks = neighbours(node).stream().filter(Node::isSwitch).toList();
        return neighbours(uplinks.get(0)).stream()
                .anyMatch(leaf -> tiers[leaf.index()] == 1 && neighbours(leaf).containsAll(uplinks));
    }

    /** A few switches beyond many cores are a branch with no hosts, which hangs down from the cores. */
    private static void foldBranches(int[] tiers) {
        long cores = Arrays.stream(tiers).filter(tier -> tier == CORE).count();
        long beyond = Arrays.stream(tiers).filter(tier -> tier > CORE).count();
        if (beyond * MOST_CORES_PER_SWITCH_OF_A_FOURTH_TIER < cores) {
            Arrays.setAll(tiers, i -> tiers[i] > CORE ? Math.max(1, 2 * CORE - tiers[i]) : tiers[i]);
        }
    }

    private static void climb(List<Node> switches, Predicate<Node> leaf, int[] tiers) {
        Queue<Node> reached = new ArrayDeque<>(switches.stream()
                .filter(node -> tiers[node.index()] == 0 && leaf.test(node))
                .toList());
        reached.forEach(node -> tiers[node.index()] = 1);
        while (!reached.isEmpty()) {
            Node below = reached.remove();
            for (Node above : neighbours(below)) {
                if (above.isSwitch() && tiers[above.index()] == 0) {
                    tiers[above.index()] = tiers[below.index()] + 1;
                    reached.add(above);
                }
            }
        }
    }

    /** Nor is a switch a leaf among several that each have far more hosts. */
    private static boolean isLeaf(Node node, long[] hosts) {
        List<Node> switches = neighbours(node).stream().filter(Node::isSwitch).toList();
        long own = hosts[node.index()];
        return own * MOST_SWITCH_LINKS_PER_HOST_OF_A_LEAF >= switches.size()
                && switches.stream()
                                .distinct()
                                .filter(peer -> hosts[peer.index()] > 2 * own)
                                .count()
                        < 2;
    }

    private static long hosts(Node node) {
        return neighbours(node).stream()
                .filter(peer -> !peer.isSwitch() && !peer.isAggregationNode())
                .count();
    }

    private static List<Node> neighbours(Node node) {
        return node.ports().stream()
                .flatMap(port -> port.peer().stream())
                .map(peer -> peer.node())
                .toList();
    }
}
