package org.madrigal.driver.sim.internal.transport;

import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.Outbound;
import org.madrigal.driver.sim.internal.hardware.Fabric;
import org.madrigal.driver.sim.internal.hardware.Partitions;
import org.madrigal.driver.sim.internal.hardware.SimPort;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** Takes a packet from a queue pair across the links to another. */
public final class Transport {
    private final Fabric fabric;
    private final Forwarding forwarding;
    private final FaultInjector injector;

    /** Who receives the packets that end at each port, by {@link SimPort#id}. */
    private final @Nullable Endpoint[] endpoints;

    public Transport(Fabric fabric, FaultInjector injector) {
        this.fabric = fabric;
        this.injector = injector;
        forwarding = new Forwarding(fabric.wiring());
        endpoints = new Endpoint[fabric.wiring().size()];
    }

    /** Makes an endpoint receive the packets that end at its port, or at any port of its switch. */
    public void attach(Endpoint endpoint) {
        SimPort port = endpoint.port();
        endpoints[port.id()] = endpoint;
        if (port.node().isSwitch()) {
            port.node().externalPorts().forEach(external -> endpoints[external.id()] = endpoint);
        }
    }

    /** The endpoint that has been attached for a port. */
    public Endpoint endpoint(SimPort port) {
        return Objects.requireNonNull(endpoints[port.id()]);
    }

    /**
     * Sends a packet. A drop on the way is counted, and does not throw.
     *
     * @throws IOException if the port cannot send the packet at all
     */
    public void send(Endpoint sender, DriverQueuePair queuePair, Outbound send) throws IOException {
        Packet packet = address(sender, queuePair, send.destination());
        SimPort entry = send.exitPort() == 0
                ? forwarding.byLid(packet)
                : forwarding.cross(packet, sender.port().node().port(send.exitPort()));
        Endpoint receiver = entry == null ? null : endpoints[entry.id()];
        if (entry == null || receiver == null) {
            return;
        }
        Address source = admit(packet, receiver);
        if (source != null) {
            Mad mad = send.mad().toPacket();
            injector.pass(sender, receiver, Received.of(mad, source, packet.to().qp(), entry.number()));
        }
    }

    private Packet address(Endpoint sender, DriverQueuePair queuePair, Address to) throws IOException {
        SimPort port = sender.port();
        int lid = to.lid().value();
        if (queuePair.number() == 0 && to.lid().isPermissive()) {
            return new Packet(sender, queuePair, to, lid, Partitions.DEFAULT_KEY, null);
        }
        if (port.lid().value() == 0 && port.state() != PortState.DOWN) {
            throw new IOException("the local port has no LID, since no subnet manager has run: use a directed route");
        }
        if (queuePair.number() == 0) {
            return new Packet(sender, queuePair, to, lid, Partitions.DEFAULT_KEY, null);
        }
        int pKey = port.tables().partitions().key(to.pKeyIndex());
        if (!Partitions.isValid(pKey)) {
            throw new IOException("the local port has no P_Key at index " + to.pKeyIndex());
        }
        Grh grh = to.grh();
        if (grh == null) {
            return new Packet(sender, queuePair, to, lid, pKey, null);
        }
        return new Packet(sender, queuePair, to, lid == 0 ? lidOf(grh.remote()) : lid, pKey, gid(port, grh));
    }

    /** Stands in for the path query that an address without a LID needs. */
    private int lidOf(Gid gid) throws IOException {
        SimPort owner = fabric.endPort(Guid.of(gid.interfaceId()))
                .orElseThrow(() -> new IOException("no port has the GID " + gid));
        return owner.lid().value();
    }

    private static Gid gid(SimPort port, Grh grh) throws IOException {
        Guid guid = port.tables().guid(grh.localGidIndex());
        if (guid.value() == 0) {
            throw new IOException("the local port has no GID at index " + grh.localGidIndex());
        }
        return Gid.of(port.info().get(PortInfo.GID_PREFIX), guid);
    }

    /** The receiver's checks. Gives the sender's address as the receiver sees it, or null for a drop. */
    private static @Nullable Address admit(Packet packet, Endpoint receiver) {
        SimPort port = receiver.port();
        Address to = packet.to();
        boolean permissive = packet.isSmp() && to.lid().isPermissive();
        if (!permissive && !port.owns(packet.lid())) {
            return refuse(packet, DropReason.WRONG_LID);
        }
        DriverQueuePair target = receiver.queuePair(to.qp());
        if (target == null || packet.isSmp() != (to.qp() == 0)) {
            return refuse(packet, DropReason.NO_QUEUE_PAIR);
        }
        int pathBits = permissive ? 0 : packet.lid() & port.pathMask();
        if (packet.isSmp()) {
            return new Address(packet.sourceLid(), 0, 0, to.serviceLevel(), 0, pathBits, null);
        }
        int pKeyIndex = port.tables().partitions().indexFor(packet.pKey());
        if (pKeyIndex < 0) {
            port.countViolation(PortInfo.P_KEY_VIOLATIONS);
            return refuse(packet, DropReason.P_KEY_VIOLATION);
        }
        if (to.qKey() != target.qKey()) {
            port.countViolation(PortInfo.Q_KEY_VIOLATIONS);
            return refuse(packet, DropReason.Q_KEY_VIOLATION);
        }
        Grh grh = reversedGrh(packet, port);
        if (grh == null && to.grh() != null) {
            return refuse(packet, DropReason.UNKNOWN_GID);
        }
        DriverQueuePair from = packet.queuePair();
        return new Address(packet.sourceLid(), from.number(), from.qKey(), to.serviceLevel(), pKeyIndex, pathBits, grh);
    }

    /** The GRH for a reply. Null if the packet has no GRH, or its GRH names another port. */
    private static @Nullable Grh reversedGrh(Packet packet, SimPort port) {
        Grh sent = packet.to().grh();
        Gid source = packet.sourceGid();
        if (sent == null || source == null) {
            return null;
        }
        long prefix = sent.remote().prefix();
        long id = sent.remote().interfaceId();
        boolean forSa = id == Gid.SA_INTERFACE_ID && (port.info().get(PortInfo.CAPABILITY_MASK) & PortInfo.IS_SM) != 0;
        int index = forSa ? 0 : port.tables().indexOf(Guid.of(id));
        boolean ours = index >= 0
                && (prefix == Gid.LINK_LOCAL_PREFIX || prefix == port.info().get(PortInfo.GID_PREFIX));
        return ours ? new Grh(source, index, sent.hopLimit(), sent.trafficClass(), sent.flowLabel()) : null;
    }

    private static @Nullable Address refuse(Packet packet, DropReason why) {
        packet.drop(why);
        return null;
    }
}
