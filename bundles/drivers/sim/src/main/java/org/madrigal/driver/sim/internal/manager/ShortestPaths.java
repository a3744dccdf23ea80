package org.madrigal.driver.sim.internal.manager;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.madrigal.driver.sim.internal.hardware.LinearTable;
import org.madrigal.driver.sim.internal.hardware.SimNode;
import org.madrigal.driver.sim.internal.hardware.SimPort;
import org.madrigal.wire.smp.PortState;

/** Forwarding tables for the links that are active at one moment. LIDs are spread over equally short paths in turn. */
final class ShortestPaths {
    private static final int UNREACHED = 255;

    private final SwitchLinks[] switches;
    private final byte[][] distances;
    private final int lastLid;

    /** One switch: its trunk ports with the neighbour behind each, and its own LIDs with the exit port for each. */
    private static final class SwitchLinks {
        final int[] trunks;
        final int[] neighbours;
        final int[] lids;
        final int[] exits;

        SwitchLinks(SimNode node, Map<SimNode, Integer> indexes) {
            var trunkPorts = IntStream.builder();
            var trunkEnds = IntStream.builder();
            var ownLids = IntStream.builder();
            var ownExits = IntStream.builder();
            for (int number = 0; number <= node.portCount(); number++) {
                SimPort far = number == 0 ? node.port(0) : node.port(number).peer();
                if (far == null) {
                    continue;
                }
                if (number == 0 || !far.node().isSwitch()) {
                    for (int path = 0; far.lid().isUnicast() && path <= far.pathMask(); path++) {
                        ownLids.add((far.lid().value() & ~far.pathMask()) | path);
                        ownExits.add(number);
                    }
                } else if (far.state() == PortState.ACTIVE) {
                    trunkPorts.add(number);
                    trunkEnds.add(Objects.requireNonNull(indexes.get(far.node())));
                }
            }
            trunks = trunkPorts.build().toArray();
            neighbours = trunkEnds.build().toArray();
            lids = ownLids.build().toArray();
            exits = ownExits.build().toArray();
        }
    }

    ShortestPaths(List<SimNode> nodes) {
        Map<SimNode, Integer> indexes = new HashMap<>();
        nodes.forEach(node -> indexes.put(node, indexes.size()));
        switches = nodes.stream().map(node -> new SwitchLinks(node, indexes)).toArray(SwitchLinks[]::new);
        distances = new byte[switches.length][];
        lastLid = Arrays.stream(switches)
                .flatMapToInt(links -> Arrays.stream(links.lids))
                .max()
                .orElse(0);
    }

    int lastLid() {
        return lastLid;
    }

    byte[] table(int from) {
        SwitchLinks here = switches[from];
        byte[] table = LinearTable.blank(lastLid);
        byte[] own = distancesFrom(from);
        byte[][] beyond =
                Arrays.stream(here.neighbours).mapToObj(this::distancesFrom).toArray(byte[][]::new);
        int[] choices = new int[here.trunks.length];
        // Each switch starts at another trunk, or all switches of a tier would route a LID to the same next switch.
        int turn = from;
        for (int to = 0; to < switches.length; to++) {
            int count = 0;
            for (int trunk = 0; trunk < beyond.length; trunk++) {
                if (Byte.toUnsignedInt(beyond[trunk][to]) < Byte.toUnsignedInt(own[to])) {
                    choices[count++] = here.trunks[trunk];
                }
            }
            if (count > 0) {
                distribute(table, switches[to].lids, choices, count, turn % count);
                turn += count == 1 ? 0 : switches[to].lids.length;
            }
        }
        for (int i = 0; i < here.lids.length; i++) {
            table[here.lids[i]] = (byte) here.exits[i];
        }
        return table;
    }

    private static void distribute(byte[] table, int[] lids, int[] exits, int count, int first) {
        int next = first;
        for (int lid : lids) {
            table[lid] = (byte) exits[next];
            next = next + 1 == count ? 0 : next + 1;
        }
    }

    private byte[] distancesFrom(int start) {
        byte[] known = distances[start];
        if (known != null) {
            return known;
        }
        byte[] hops = new byte[switches.length];
        Arrays.fill(hops, (byte) UNREACHED);
        hops[start] = 0;
        int[] queue = new int[switches.length];
        queue[0] = start;
        for (int next = 0, end = 1; next < end && end < queue.length; next++) {
            int distance = Byte.toUnsignedInt(hops[queue[next]]) + 1;
            for (int neighbour : switches[queue[next]].neighbours) {
                if (distance < Byte.toUnsignedInt(hops[neighbour])) {
                    hops[neighbour] = (byte) distance;
                    queue[end++] = neighbour;
                }
            }
        }
        distances[start] = hops;
        return hops;
    }
}
