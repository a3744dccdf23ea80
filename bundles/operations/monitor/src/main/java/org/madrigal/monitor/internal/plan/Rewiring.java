package org.madrigal.monitor.internal.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.names.NodeNames;

/**
 * Works out which end of each wrong cable to move. A port has at most one wrong cable and one planned cable that is not there,
 * so the two kinds form chains and rings in which they take turns. A wrong cable becomes its neighbour in the chain by one move.
 */
final class Rewiring {
    private static final int SAME_DEVICE = 0;
    private static final int BETWEEN_SWITCHES = 1;
    private static final int FURTHER = 2;
    private static final int TO_ABSENT_NODE = 3;

    /** Dearer than any moves, since it is one more cable to touch. */
    private static final long NOT_PAIRED = 1L << 32;

    private final Map<PortId, Port> wrong = new HashMap<>();
    private final Map<PortId, Port> wanted = new HashMap<>();
    private final Set<Port> visited = new HashSet<>();
    private final Topology fabric;

    /** The end at {@code from}, a port of the fabric, belongs at {@code to}, a port of the plan. */
    record Move(Port from, Port to) {}

    /** Cables that are mended together. Those of a ring have only changed places. */
    record Chain(List<Move> moves, List<Port> toRemove, List<Port> toConnect, boolean isRing) {
        private long cost(Topology fabric) {
            return NOT_PAIRED * (toRemove.size() + toConnect.size())
                    + moves.stream()
                            .mapToLong(move -> Rewiring.cost(move, fabric))
                            .sum();
        }
    }

    /** A cable, by the end that comes first in its chain. */
    private record Step(Port start, boolean isWanted) {
        Port end() {
            return start.peer().orElseThrow();
        }
    }

    private Rewiring(Topology fabric) {
        this.fabric = fabric;
    }

    /** Each list has one end of each cable: of the fabric's that are wrong, and of the plan's that are not there. */
    static List<Chain> of(List<Port> wrong, List<Port> wanted, Topology fabric) {
        var rewiring = new Rewiring(fabric);
        wrong.forEach(cable -> index(cable, rewiring.wrong));
        wanted.forEach(cable -> index(cable, rewiring.wanted));
        List<Chain> chains = new ArrayList<>();
        Stream.concat(
                        wrong.stream().map(cable -> new Step(cable, false)),
                        wanted.stream().map(cable -> new Step(cable, true)))
                .forEachOrdered(first -> {
                    if (rewiring.visit(first.start())) {
                        chains.add(rewiring.cheapest(rewiring.follow(first)));
                    }
                });
        return chains;
    }

    private static void index(Port cable, Map<PortId, Port> byEnd) {
        Stream.of(cable, cable.peer().orElseThrow()).forEach(end -> byEnd.put(PortId.of(end), end));
    }

    private boolean visit(Port cable) {
        return visited.add(Ports.leadingEnd(cable));
    }

    private List<Step> follow(Step first) {
        Deque<Step> steps = new ArrayDeque<>(List.of(first));
        for (Step next = after(first); next != null; next = after(next)) {
            steps.addLast(next);
        }
        for (Step back = after(new Step(first.end(), first.isWanted())); back != null; back = after(back)) {
            steps.addFirst(new Step(back.end(), back.isWanted()));
        }
        return List.copyOf(steps);
    }

    private @Nullable Step after(Step step) {
        Port next = (step.isWanted() ? wrong : wanted).get(PortId.of(step.end()));
        return next != null && visit(next) ? new Step(next, !step.isWanted()) : null;
    }

    private Chain cheapest(List<Step> steps) {
        Step last = steps.get(steps.size() - 1);
        boolean isRing = steps.size() % 2 == 0
                && PortId.of(last.end()).equals(PortId.of(steps.get(0).start()));
        Chain even = pair(steps, 0, isRing);
        Chain odd = pair(steps, 1, isRing);
        return odd.cost(fabric) < even.cost(fabric) ? odd : even;
    }

    private static Chain pair(List<Step> steps, int offset, boolean isRing) {
        var chain = new Chain(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), isRing);
        if (offset == 1 && !isRing) {
            leave(steps.get(0), chain);
        }
        for (int at = offset; at < steps.size(); at += 2) {
            Step one = steps.get(at);
            Step other = steps.get((at + 1) % steps.size());
            if (at + 1 == steps.size() && !isRing) {
                leave(one, chain);
            } else {
                chain.moves()
                        .add(one.isWanted() ? new Move(other.end(), one.start()) : new Move(one.start(), other.end()));
            }
        }
        return chain;
    }

    private static void leave(Step step, Chain chain) {
        (step.isWanted() ? chain.toConnect() : chain.toRemove()).add(Ports.leadingEnd(step.start()));
    }

    private static int cost(Move move, Topology fabric) {
        Node from = move.from().node();
        Node to = fabric.node(move.to().node().guid()).orElse(null);
        if (to == null) {
            return TO_ABSENT_NODE;
        }
        if (from.isSwitch() && to.isSwitch()) {
            return from == to ? SAME_DEVICE : BETWEEN_SWITCHES;
        }
        Optional<String> host = NodeNames.hostName(from);
        return from == to || (host.isPresent() && host.equals(NodeNames.hostName(to))) ? SAME_DEVICE : FURTHER;
    }
}
