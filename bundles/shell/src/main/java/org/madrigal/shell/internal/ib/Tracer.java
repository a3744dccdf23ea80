package org.madrigal.shell.internal.ib;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.shell.internal.CommandFailure;
import org.madrigal.shell.internal.Failures;
import org.madrigal.shell.internal.Text;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SwitchInfo;

/** Follows forwarding tables from node to node by directed routes, so it gets as far as a broken path goes. */
final class Tracer {
    private final IbCommand command;

    /**
     * A node on a path.
     *
     * @param exit the port that the node before it was left by
     * @param entry the port that it was entered by
     * @param addresses the PortInfo of that port, or on a switch of port 0
     * @param switchInfo null on other nodes
     */
    record Stop(
            DirectedRoute route,
            int exit,
            int entry,
            NodeInfo node,
            String name,
            PortInfo addresses,
            @Nullable SwitchInfo switchInfo) {
        int firstLid() {
            return addresses.get(PortInfo.LID).value();
        }

        int lastLid() {
            return firstLid() + (1 << addresses.get(PortInfo.LMC)) - 1;
        }

        boolean owns(Lid lid) {
            return lid.value() >= firstLid() && lid.value() <= lastLid();
        }

        Guid guid() {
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

    Tracer(IbCommand command) {
        this.command = command;
    }

    /** The port at an address. For a LID, its route is the path that packets take from the local port. */
    Stop locate(Target target) throws IOException, InterruptedException {
        return target.destination() instanceof DirectedRoute route
                ? stopAt(route, 0, 0)
                : follow(stopAt(DirectedRoute.LOCAL, 0, 0), target.gsi().lid(), stop -> {});
    }

    /** Reports each stop after the first as it is reached, and returns the last. */
    Stop follow(Stop from, Lid to, Consumer<Stop> passed) throws IOException, InterruptedException {
        Set<Guid> switchesSeen = new HashSet<>();
        Stop stop = usable(from);
        for (boolean first = true; !stop.owns(to); first = false) {
            if (stop.switchInfo() == null && !first) {
                throw new CommandFailure(
                        "the path to LID " + to + " ends at " + stop + ", which has LID " + stop.firstLid());
            }
            if (stop.switchInfo() != null && !switchesSeen.add(stop.guid())) {
                throw new CommandFailure("the path to LID " + to + " is a loop, which comes back to " + stop);
            }
            stop = usable(leave(stop, stop.switchInfo() == null ? stop.entry() : exitFor(stop, stop.switchInfo(), to)));
            passed.accept(stop);
        }
        return stop;
    }

    /** The stops after the first that a multicast LID's tree passes on its way to a port. */
    List<Stop> followTree(Stop from, Lid group, Lid to) throws IOException, InterruptedException {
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
                        command.warn("the tree has a loop: port " + exit + " of " + stop + " leads back to " + next);
                    }
                } catch (CommandFailure e) {
                    command.warn(Failures.describe(e));
                }
            }
        }
        throw new CommandFailure(
                Text.format("the tree of multicast LID 0x%x does not lead from %s to LID %s", group.value(), from, to));
    }

    private List<Integer> branches(Stop stop, Lid group, boolean first) throws InterruptedException {
        SwitchInfo info = stop.switchInfo();
        if (info == null) {
            return first ? List.of(stop.entry()) : List.of();
        }
        var owner = new SwitchTable.Switch(stop.route(), "", stop.node(), stop.name(), info);
        var table = new SwitchTable(command.fabric(), owner, true, group.value(), group.value());
        List<MadException> failures = command.await(table.steps().start());
        if (!failures.isEmpty()) {
            command.warn(stop + ": " + Failures.describe(failures.get(0)));
            return List.of();
        }
        return table.exits(group.value()).stream()
                .filter(exit -> exit != 0 && (first || exit != stop.entry()))
                .toList();
    }

    private int exitFor(Stop stop, SwitchInfo info, Lid to) throws InterruptedException {
        int exit = to.value() > info.get(SwitchInfo.LINEAR_FDB_TOP)
                ? LinearForwardingTable.NO_PORT
                : new RemoteNode(command, new Target(stop.route()))
                        .get(LinearForwardingTable.TYPE, to.value() / LinearForwardingTable.ENTRIES)
                        .get(LinearForwardingTable.port(to.value() % LinearForwardingTable.ENTRIES));
        if (exit == 0 || exit > stop.node().get(NodeInfo.NUM_PORTS)) {
            throw new CommandFailure(stop + " has no route to LID " + to + ": its table says port " + exit);
        }
        return exit;
    }

    private Stop leave(Stop stop, int exit) throws IOException, InterruptedException {
        DirectedRoute route = stop.route();
        int hops = route.hops();
        try {
            // An adapter passes no SMP on, so its neighbour is the node that the route came by.
            return stop.switchInfo() == null && hops > 0
                    ? stopAt(route.first(hops - 1), exit, route.port(hops))
                    : stopAt(route.then(exit), exit, 0);
        } catch (MadException e) {
            throw new CommandFailure("behind port " + exit + " of " + stop + ": " + Failures.describe(e), e);
        }
    }

    /** With an entry of 0, the port that the route enters by. */
    private Stop stopAt(DirectedRoute route, int exit, int entry) throws IOException, InterruptedException {
        var remote = new RemoteNode(command, new Target(route));
        NodeInfo node = remote.info();
        SwitchInfo switchInfo = node.nodeType() == NodeType.SWITCH ? remote.get(SwitchInfo.TYPE, 0) : null;
        return new Stop(
                route,
                exit,
                entry == 0 ? node.get(NodeInfo.LOCAL_PORT) : entry,
                node,
                remote.name(node),
                remote.get(PortInfo.TYPE, 0),
                switchInfo);
    }

    private static Stop usable(Stop stop) {
        if (!stop.isUsable()) {
            throw new CommandFailure(
                    "the port of " + stop + " is in the state " + PortInfo.STATE.text(stop.addresses()));
        }
        return stop;
    }
}
