package org.madrigal.client.routes.internal.analysis;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.madrigal.topology.Node;
import org.madrigal.topology.Topology;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.SwitchInfo;

/** The unicast and multicast tables of a topology's switches. A {@link TableReader} fills it, and nothing changes it after that. */
public final class ForwardingTables {
    /** The exit for a LID whose entry could not be read. */
    static final int UNREAD = -1;

    private final Topology topology;
    private final byte[][] unicast;

    /** The blocks of each switch's unicast table that are missing. */
    private final BitSet[] unread;

    private final SortedMap<Integer, Map<Node, BitSet>> multicast = new TreeMap<>();
    private final Map<Node, String> problems = new LinkedHashMap<>();

    /** With no entry read yet. Entries above the highest LID in use do not matter. */
    ForwardingTables(Topology topology) {
        this.topology = topology;
        unicast = new byte[topology.nodes().size()][];
        unread = new BitSet[unicast.length];
        int highest = topology.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> port.lid().isUnicast())
                .mapToInt(port -> port.lid().value() + (1 << port.lmc()) - 1)
                .max()
                .orElse(-1);
        for (Node node : topology.nodes(NodeType.SWITCH)) {
            int top = Math.min(
                    highest,
                    node.switchInfo()
                            .map(info -> info.get(SwitchInfo.LINEAR_FDB_TOP))
                            .orElse(highest));
            unicast[node.index()] = new byte[top + 1];
            unread[node.index()] = new BitSet();
            unread[node.index()].set(0, blocks(node));
        }
    }

    public Topology topology() {
        return topology;
    }

    /** Why a switch's tables are incomplete. */
    public Map<Node, String> problems() {
        return Collections.unmodifiableMap(problems);
    }

    /** The port in a switch's table, which it need not have, or {@link #UNREAD}. */
    int exit(int node, int lid) {
        byte[] table = unicast[node];
        if (lid >= table.length) {
            return LinearForwardingTable.NO_PORT;
        }
        return unread[node].get(lid / LinearForwardingTable.ENTRIES) ? UNREAD : Byte.toUnsignedInt(table[lid]);
    }

    /** For each multicast LID in use, the exits of each switch that has any. */
    SortedMap<Integer, Map<Node, BitSet>> multicast() {
        return multicast;
    }

    int blocks(Node node) {
        return (unicast[node.index()].length + LinearForwardingTable.ENTRIES - 1) / LinearForwardingTable.ENTRIES;
    }

    void put(Node node, int block, LinearForwardingTable entries) {
        byte[] table = unicast[node.index()];
        int first = block * LinearForwardingTable.ENTRIES;
        System.arraycopy(
                entries.toPayload().toByteArray(),
                0,
                table,
                first,
                Math.min(LinearForwardingTable.ENTRIES, table.length - first));
        unread[node.index()].clear(block);
    }

    void addMulticastExit(Node node, int lid, int port) {
        multicast
                .computeIfAbsent(lid, unused -> new HashMap<>())
                .computeIfAbsent(node, unused -> new BitSet())
                .set(port);
    }

    void failed(Node node, String why) {
        problems.putIfAbsent(node, why);
    }
}
