package org.madrigal.client.routes.internal.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;

/** Checks that the tree of each multicast LID has no loop, and takes each member's packets to all others. */
final class MulticastTrees {
    private final Map<Node, BitSet> exits;

    private MulticastTrees(Map<Node, BitSet> exits) {
        this.exits = exits;
    }

    /** The first fault of each group. */
    static List<RouteReport.MulticastFault> faults(ForwardingTables tables) {
        List<RouteReport.MulticastFault> faults = new ArrayList<>();
        tables.multicast()
                .forEach((lid, exits) -> new MulticastTrees(exits)
                        .fault(tables.problems().keySet())
                        .ifPresent(problem -> faults.add(new RouteReport.MulticastFault(lid, problem))));
        return faults;
    }

    private Optional<String> fault(Set<Node> unread) {
        List<Port> ports = exits.keySet().stream()
                .sorted(Comparator.comparingInt(Node::index))
                .flatMap(this::exitsOf)
                .toList();
        Optional<Port> dead = ports.stream()
                .filter(port -> port.number() != 0 && !SwitchGraph.isActive(port))
                .findFirst();
        if (dead.isPresent()) {
            return Optional.of("it leaves by " + dead.get() + ", whose link is not active");
        }
        List<Port> members = ports.stream()
                .filter(port ->
                        port.peer().filter(peer -> peer.node().isSwitch()).isEmpty())
                .toList();
        boolean whole =
                ports.stream().flatMap(port -> port.peer().stream()).noneMatch(peer -> unread.contains(peer.node()));
        // Where every link of the tree is set at both ends, all senders reach the same, and one stands for all.
        boolean twoWay = ports.stream()
                .flatMap(port -> port.peer().stream())
                .allMatch(peer -> !peer.node().isSwitch() || isExit(peer));
        Set<Node> tried = new HashSet<>();
        return members.stream()
                .filter(member -> whole && tried.add(member.node()))
                .limit(twoWay ? 1 : members.size())
                .flatMap(sender -> flood(sender, members).stream())
                .findFirst();
    }

    /** A switch sends a packet out of all its exits but the one that it came in by. */
    private Optional<String> flood(Port sender, List<Port> members) {
        Set<Node> reached = new HashSet<>(Set.of(sender.node()));
        Queue<Port> entries = new ArrayDeque<>(List.of(sender));
        while (!entries.isEmpty()) {
            Port entry = entries.remove();
            for (Port exit : exitsOf(entry.node()).filter(port -> port != entry).toList()) {
                Port far = exit.peer().filter(peer -> peer.node().isSwitch()).orElse(null);
                if (far != null && !reached.add(far.node())) {
                    return Optional.of(
                            "it has a loop: " + exit + " leads to " + far.node() + ", which has had the packet");
                }
                Optional.ofNullable(far).ifPresent(entries::add);
            }
        }
        return members.stream()
                .filter(member -> !reached.contains(member.node()))
                .findFirst()
                .map(member -> "packets of " + member(sender) + " do not reach " + member(member));
    }

    private Stream<Port> exitsOf(Node node) {
        return exits.getOrDefault(node, new BitSet()).stream()
                .filter(node::hasPort)
                .mapToObj(node::port);
    }

    private boolean isExit(Port port) {
        return exits.getOrDefault(port.node(), new BitSet()).get(port.number());
    }

    private static Port member(Port exit) {
        return exit.peer().orElse(exit);
    }
}
