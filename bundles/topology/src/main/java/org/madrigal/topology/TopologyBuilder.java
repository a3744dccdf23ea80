package org.madrigal.topology;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.internal.TopologyLimits;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SwitchInfo;

/**
 * Puts a {@link Topology} together, on one thread at a time. The nodes and ports that it hands out are those of the
 * result: they show each change at once, and none is possible after {@link #build}. Whatever would contradict an
 * earlier call or pass a limit is refused with an {@link IllegalArgumentException}, and changes nothing.
 */
public final class TopologyBuilder {
    private static final int MAX_LMC = 7;

    private final List<Node> nodes = new ArrayList<>();
    private final Map<Guid, Node> byGuid = new HashMap<>();
    private @Nullable Port origin;
    private int portCount;
    private int linkCount;
    private boolean built;

    TopologyBuilder() {}

    /** Adds a node with all its ports. The port GUID goes to the local port, or on a switch to port 0. */
    public Node add(NodeInfo info) {
        requireOpen();
        int ports = info.get(NodeInfo.NUM_PORTS);
        if (ports == 0) {
            throw new IllegalArgumentException("a node has at least one port");
        }
        TopologyLimits.require(nodes.size() + 1, portCount + ports);
        var node = new Node(nodes.size(), info);
        Node earlier = byGuid.putIfAbsent(node.guid(), node);
        if (earlier != null) {
            throw new IllegalArgumentException("the GUID " + node.guid() + " already belongs to " + earlier);
        }
        nodes.add(node);
        portCount += ports;
        int local = node.isSwitch() ? 0 : info.get(NodeInfo.LOCAL_PORT);
        if (node.hasPort(local)) {
            node.port(local).guid = info.get(NodeInfo.PORT_GUID);
        }
        return node;
    }

    /** Whether one more such node stays within {@link Topology#MAX_NODES} and {@link Topology#MAX_PORTS}. */
    public boolean hasRoomFor(NodeInfo info) {
        return nodes.size() < Topology.MAX_NODES && portCount + info.get(NodeInfo.NUM_PORTS) <= Topology.MAX_PORTS;
    }

    public Optional<Node> node(Guid nodeGuid) {
        return Optional.ofNullable(byGuid.get(nodeGuid));
    }

    public TopologyBuilder describe(Node node, NodeDescription description) {
        own(node).description = description;
        node.name = description.text();
        return this;
    }

    public TopologyBuilder switchInfo(Node node, SwitchInfo info) {
        own(node).switchInfo = info;
        return this;
    }

    public TopologyBuilder guid(Port port, Guid guid) {
        own(port).endPort().guid = guid;
        return this;
    }

    /** The base LID, and an LMC from 0 to 7. On a switch they go to port 0, as GUIDs and routes do. */
    public TopologyBuilder lid(Port port, Lid lid, int lmc) {
        if (lmc < 0 || lmc > MAX_LMC) {
            throw new IllegalArgumentException("an LMC is 0 to " + MAX_LMC + ", not " + lmc);
        }
        Port end = own(port).endPort();
        end.lid = lid;
        end.lmc = lmc;
        return this;
    }

    /** Sets the rate that this end of a link reports. */
    public TopologyBuilder rate(Port port, LinkWidth width, LinkSpeed speed) {
        own(port).width = width;
        port.speed = speed;
        return this;
    }

    /** Keeps the attribute, and takes nothing from it. */
    public TopologyBuilder info(Port port, PortInfo info) {
        own(port).info = info;
        return this;
    }

    /** Keeps the attribute, and takes nothing from it. */
    public TopologyBuilder vendorInfo(Port port, MlnxExtPortInfo info) {
        own(port).vendorInfo = info;
        return this;
    }

    public TopologyBuilder route(Port port, DirectedRoute route) {
        own(port).endPort().route = route;
        return this;
    }

    /** Joins two ports, unless they are joined already. A loopback plug joins a port to itself. */
    public TopologyBuilder link(Port one, Port other) {
        if (own(one).peer != own(other)) {
            requireFree(one);
            requireFree(other);
            one.peer = other;
            other.peer = one;
            linkCount++;
        }
        return this;
    }

    /** Joins two ports and gives both the rate. */
    public TopologyBuilder link(Port one, Port other, LinkWidth width, LinkSpeed speed) {
        return link(one, other).rate(one, width, speed).rate(other, width, speed);
    }

    /** Takes away a port's cable, if it has one. */
    public TopologyBuilder unlink(Port port) {
        Port peer = own(port).peer;
        if (peer != null) {
            peer.peer = null;
            port.peer = null;
            linkCount--;
        }
        return this;
    }

    public TopologyBuilder origin(Port port) {
        origin = own(port).endPort();
        return this;
    }

    /** Needs at least one node. Any later change gives an {@link IllegalStateException}. */
    public Topology build() {
        requireOpen();
        if (nodes.isEmpty()) {
            throw new IllegalArgumentException("a topology has at least one node");
        }
        built = true;
        return new Topology(nodes, byGuid, origin == null ? nodes.get(0).mainPort() : origin, linkCount);
    }

    /** The same, with the nodes breadth first from the origin and by port number. Those that no link leads to come last. */
    public Topology buildFromOrigin() {
        requireOpen();
        Set<Node> met = new LinkedHashSet<>();
        Queue<Node> next = new ArrayDeque<>();
        if (origin != null) {
            met.add(origin.node());
            next.add(origin.node());
        }
        while (!next.isEmpty()) {
            for (Port port : next.remove().ports()) {
                if (port.peer != null && met.add(port.peer.node())) {
                    next.add(port.peer.node());
                }
            }
        }
        met.addAll(nodes);
        nodes.clear();
        for (Node node : met) {
            node.index = nodes.size();
            nodes.add(node);
        }
        return build();
    }

    private static void requireFree(Port port) {
        if (port.number() == 0) {
            throw new IllegalArgumentException(port + " takes no cable");
        }
        if (port.peer != null) {
            throw new IllegalArgumentException(port + " is already linked to " + port.peer);
        }
    }

    private Port own(Port port) {
        own(port.node());
        return port;
    }

    private Node own(Node node) {
        requireOpen();
        if (node.index() >= nodes.size() || nodes.get(node.index()) != node) {
            throw new IllegalArgumentException(node + " belongs to another topology");
        }
        return node;
    }

    private void requireOpen() {
        if (built) {
            throw new IllegalStateException("the topology is already built");
        }
    }
}
