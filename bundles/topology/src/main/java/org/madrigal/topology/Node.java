package org.madrigal.topology;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Address;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.SwitchInfo;

/** A switch, channel adapter or router of a {@link Topology}. Immutable once that is built. */
public final class Node {
    private static final NodeDescription UNNAMED = NodeDescription.TYPE.zero();
    private static final int MELLANOX = 0x0002C9;
    private static final int AGGREGATION_NODE = 0xCF09;

    private final NodeInfo info;
    private final Guid guid;
    private final NodeType type;
    private final List<Port> ports;

    int index;
    NodeDescription description = UNNAMED;
    String name = "";

    @Nullable
    SwitchInfo switchInfo;

    Node(int index, NodeInfo info) {
        this.index = index;
        this.info = info;
        guid = info.get(NodeInfo.NODE_GUID);
        type = info.nodeType();
        int first = firstPort();
        var all = new Port[info.get(NodeInfo.NUM_PORTS) + 1 - first];
        Arrays.setAll(all, at -> new Port(this, first + at));
        ports = List.of(all);
    }

    /** The node's place in {@link Topology#nodes()}, for arrays kept beside the topology. */
    public int index() {
        return index;
    }

    /** Its port GUID and local port are those of the port that the node was first seen through. */
    public NodeInfo info() {
        return info;
    }

    public Guid guid() {
        return guid;
    }

    public NodeType type() {
        return type;
    }

    public boolean isSwitch() {
        return type == NodeType.SWITCH;
    }

    /** Whether this is the SHARP engine inside a switch, which poses as a CA. They all have one name. */
    public boolean isAggregationNode() {
        return info.get(NodeInfo.DEVICE_ID) == AGGREGATION_NODE && info.get(NodeInfo.VENDOR_ID) == MELLANOX;
    }

    /** What {@code ibnetdiscover} calls the node, such as {@code S-0002c903007b78b0}. */
    public String id() {
        String prefix = switch (type) {
            case SWITCH -> "S-";
            case CA -> "H-";
            case ROUTER -> "R-";
            case UNKNOWN -> "?-";
        };
        return prefix + HexFormat.of().toHexDigits(guid.value());
    }

    /** Empty if the node has none or did not answer. */
    public NodeDescription description() {
        return description;
    }

    /** The description's {@linkplain NodeDescription#text safe text}, unless a {@link NodeNameMap} gave it another. */
    public String name() {
        return name;
    }

    /** Absent on other nodes, and on a switch that did not answer. A file tells only whether port 0 is enhanced. */
    public Optional<SwitchInfo> switchInfo() {
        return Optional.ofNullable(switchInfo);
    }

    /** The number of the last port. A switch's port 0 does not count. */
    public int portCount() {
        return ports.size() - 1 + firstPort();
    }

    public boolean hasPort(int number) {
        return number >= firstPort() && number <= portCount();
    }

    /**
     * Counted from 1, or on a switch from 0.
     *
     * @throws IllegalArgumentException unless it {@linkplain #hasPort has that port}
     */
    public Port port(int number) {
        if (!hasPort(number)) {
            throw new IllegalArgumentException(
                    this + " has ports " + firstPort() + " to " + portCount() + ", not " + number);
        }
        return ports.get(number - firstPort());
    }

    /** Ports 1 to {@link #portCount}, linked or not. */
    public List<Port> ports() {
        return isSwitch() ? ports.subList(1, ports.size()) : ports;
    }

    /** The ports that can have a GUID and a LID: a switch's port 0, or all of any other node's. */
    public List<Port> endPorts() {
        return isSwitch() ? ports.subList(0, 1) : ports;
    }

    /** The end port to address the node by: the first that is linked, or else the first. */
    public Port mainPort() {
        return endPorts().stream().filter(Port::isLinked).findFirst().orElse(ports.get(0));
    }

    /** The {@linkplain Port#lid LID} of the {@link #mainPort}, which a request of any class can go to. */
    public Lid lid() {
        return mainPort().lid();
    }

    /** The {@linkplain Port#address address} of the {@link #mainPort}. */
    public Address address() {
        return mainPort().address();
    }

    @Override
    public String toString() {
        return name.isEmpty() ? id() : id() + " \"" + name + "\"";
    }

    private int firstPort() {
        return isSwitch() ? 0 : 1;
    }
}
