package org.madrigal.client.routes.internal;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Destination;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SwitchInfo;

/** Follows forwarding tables from node to node by directed routes, so it gets as far as a broken path goes. */
public final class Tracer {
    private final MadPort port;
    private final Caller caller;

    /** Whoever traces. Each step of a path depends on the last, so a trace waits on the caller's thread. */
    public interface Caller {
        /** Throws a request's {@link MadException} as it is. */
        <T> T await(Future<T> work) throws InterruptedException;

        String nameOf(Guid node, String description) throws IOException;

        String describe(MadException failure);

        /** Hears of a broken branch of a multicast tree. */
        void warn(String message);
    }

    /**
     * A node on a path.
     *
     * @param exit the port that the node before it was left by; 0 for the first
     * @param entry the port that it was entered by
     * @param addresses the PortInfo of that port, or on a switch of port 0
     * @param switchInfo null on other nodes
     */
    public record Stop(
            DirectedRoute route,
            int exit,
            int entry,
            NodeInfo node,
            String name,
            PortInfo addresses,
            @Nullable SwitchInfo switchInfo) {
        public int firstLid() {
            return addresses.get(PortInfo.LID).value();
        }

        public int lastLid() {
            return firstLid() + (1 << addresses.get(PortInfo.LMC)) - 1;
        }

        boolean owns(Lid lid) {
            return lid.value() >= firstLid() && lid.value() <= lastLid();
        }

        public Guid guid() {
            return node.get(NodeInfo.NODE_GUID);
        }

        /** A base port 0 has no state. */
        boolean isUsable() {
            return addresses.state() == PortState.ACTIVE || (switchInfo != null && !switchInfo.hasEnhancedPort0());
        }

        @Override
        public String toString() {
            return "\"" + name + "\" (route " + route + ")";
        }
    }

    public Tracer(MadPort port, Caller caller) {
        this.port = port;
        this.caller = caller;
    }

    /** The port at an address. For a LID, its route is the path that packets take from the local port. */
    public Stop locate(Destination address) throws IOException, InterruptedException {
        if (address instanceof DirectedRoute route) {
            return stopAt(route, 0, 0);
        }
        if (address instanceof Lid lid) {
            Stop found = follow(stopAt(DirectedRoute.LOCAL, 0, 0), lid, stop -> {});
            return new Stop(
                    found.route(), 0, found.entry(), found.node(), found.name(), found.addresses(), found.switchInfo());
        }
        throw new IllegalArgumentException("a trace starts at a LID or a directed route, not at " + address);
    }

    /** Reports each stop after the first as it is reached, and returns the last. */
    public Stop follow(Stop from, Lid to, Consumer<Stop> passed) throws IOException, InterruptedException {
        Set<Guid> switchesSeen = new HashSet<>();
        Stop stop = usable(from);
        for (boolean first = true; !stop.owns(to); first = false) {
            if (stop.switchInfo() == null && !first) {
                throw new BrokenPathException(
                        "the path to LID " + to + " ends at " + stop + ", which has LID " + stop.firstLid());
            }
            if (stop.switchInfo() != null && !switchesSeen.add(stop.guid())) {
                throw new BrokenPathException("the path to LID " + to + " is a loop, which comes back to " + stop);
            }
            stop = usable(leave(stop, stop.switchInfo() == null ? stop.entry() : exitFor(stop, stop.switchInfo(), to)));
            passed.accept(stop);
        }
        return stop;
    }

    /** The stops after the first that a multicast LID's tree passes on its way to a port. */
    public List<Stop> followTree(Stop from, Lid group, Lid to) throws IOException, InterruptedException {
        Set<Guid> seen = new HashSet<>(Set.of(from.guid()));
        Queue<List<Stop>> paths = new ArrayDeque<>(List.of(List.of(from)));
        while (!paths.isEmpty()) {
            List<Stop> path = paths.remove();
            Stop stop = path.get(path.size() - 1);
            if (stop.owns(to)) {
                return path.subList(1, path.size());
            }
            for (int exit : branches(stop, group, path.size() == 1)) {
                try {
                    Stop next = leave(stop, exit);
                    if (next.switchInfo() == null || seen.add(next.guid())) {
                        paths.add(Stream.concat(path.stream(), Stream.of(next)).toList());
                    } else {
                        caller.warn("the tree has a loop: port " + exit + " of " + stop + " leads back to " + next);
                    }
                } catch (BrokenPathException e) {
                    caller.warn(String.valueOf(e.getMessage()));
                }
            }
        }
        throw new BrokenPathException(
                "the tree of multicast LID 0x%x does not lead from %s to LID %s".formatted(group.value(), from, to));
    }

    private List<Integer> branches(Stop stop, Lid group, boolean first) throws InterruptedException {
        SwitchInfo info = stop.switchInfo();
        if (info == null) {
            return first ? List.of(stop.entry()) : List.of();
        }
        var owner = new SwitchTable.Switch(stop.route(), "", stop.node(), stop.name(), info);
        var table = new SwitchTable(port, owner, true, group.value(), group.value());
        List<MadException> failures = caller.await(table.steps().start());
        if (!failures.isEmpty()) {
            caller.warn(stop + ": " + caller.describe(failures.get(0)));
            return List.of();
        }
        return table.exits(group.value()).stream()
                .filter(exit -> exit != 0 && (first || exit != stop.entry()))
                .toList();
    }

    private int exitFor(Stop stop, SwitchInfo info, Lid to) throws InterruptedException {
        int exit = to.value() > info.get(SwitchInfo.LINEAR_FDB_TOP)
                ? LinearForwardingTable.NO_PORT
                : get(stop.route(), LinearForwardingTable.TYPE, to.value() / LinearForwardingTable.ENTRIES)
                        .get(LinearForwardingTable.port(to.value() % LinearForwardingTable.ENTRIES));
        if (exit == 0 || exit > stop.node().get(NodeInfo.NUM_PORTS)) {
            throw new BrokenPathException(stop + " has no route to LID " + to + ": its table says port " + exit);
        }
        return exit;
    }

    private Stop leave(Stop stop, int exit) throws IOException, InterruptedException {
        DirectedRoute route = stop.route();
        int hops = route.hops();
        try {
            // The SMPs of a trace cross a link that no other packet does.
            PortInfo link = stop.switchInfo() == null ? stop.addresses() : get(route, PortInfo.TYPE, exit);
            if (link.state() != PortState.ACTIVE) {
                throw new BrokenPathException(
                        "port " + exit + " of " + stop + " is in the state " + PortInfo.STATE.text(link));
            }
            // An adapter passes no SMP on, so its neighbour is the node that the route came by.
            return stop.switchInfo() == null && hops > 0
                    ? stopAt(route.first(hops - 1), exit, route.port(hops))
                    : stopAt(route.then(exit), exit, 0);
        } catch (MadException e) {
            throw new BrokenPathException("behind port " + exit + " of " + stop + ": " + caller.describe(e), e);
        }
    }

    /** With an entry of 0, the port that the route enters by. */
    private Stop stopAt(DirectedRoute route, int exit, int entry) throws IOException, InterruptedException {
        NodeInfo node = get(route, NodeInfo.TYPE, 0);
        SwitchInfo switchInfo = node.nodeType() == NodeType.SWITCH ? get(route, SwitchInfo.TYPE, 0) : null;
        return new Stop(
                route,
                exit,
                entry == 0 ? node.get(NodeInfo.LOCAL_PORT) : entry,
                node,
                caller.nameOf(
                        node.get(NodeInfo.NODE_GUID),
                        get(route, NodeDescription.TYPE, 0).text()),
                get(route, PortInfo.TYPE, 0),
                switchInfo);
    }

    private <A extends Attribute<A>> A get(DirectedRoute route, AttributeType<A> type, long modifier)
            throws InterruptedException {
        return caller.await(port.send(Request.get(type).modifier(modifier).to(route)));
    }

    private static Stop usable(Stop stop) {
        if (!stop.isUsable()) {
            throw new BrokenPathException(
                    "the port of " + stop + " is in the state " + PortInfo.STATE.text(stop.addresses()));
        }
        return stop;
    }
}
