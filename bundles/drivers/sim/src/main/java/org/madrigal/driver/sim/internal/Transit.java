package org.madrigal.driver.sim.internal;

import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.Outbound;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** Takes a packet from a queue pair across the links to another. */
final class Transit {
    private final Map<Guid, SimPort> byPortGuid;
    private final Forwarding forwarding;
    private final FaultInjector injector;

    Transit(Map<Guid, SimPort> byPortGuid, Forwarding forwarding, FaultInjector injector) {
        this.forwarding = forwarding;
        this.byPortGuid = byPortGuid;
        this.injector = injector;
    }

    /** @throws IOException if the port cannot send it at all. What befalls it on the way is counted instead */
    void carry(EndPort sender, DriverQueuePair queuePair, Outbound send) throws IOException {
        Packet packet = pack(sender, queuePair, send.destination());
        SimPort entry = send.exitPort() == 0
                ? forwarding.byLid(packet)
                : forwarding.cross(packet, sender.port().node().port(send.exitPort()));
        EndPort receiver = entry == null ? null : entry.end();
        if (entry == null || receiver == null) {
            return;
        }
        Address source = admit(packet, receiver);
        if (source != null) {
            Mad mad = send.mad().toPacket();
            injector.pass(sender, receiver, Received.of(mad, source, packet.to().qp(), entry.number()));
        }
    }

    private Packet pack(EndPort sender, DriverQueuePair queuePair, Address to) throws IOException {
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
        SimPort owner = byPortGuid.get(Guid.of(gid.interfaceId()));
        if (owner == null) {
            throw new IOException("no port has the GID " + gid);
        }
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
    private static @Nullable Address admit(Packet packet, EndPort receiver) {
        SimPort port = receiver.port();
        Address to = packet.to();
        boolean permissive = packet.isSmp() && to.lid().isPermissive();
        if (!permissive && !port.owns(packet.lid())) {
            return refuse(packet, Drop.WRONG_LID);
        }
        DriverQueuePair target = receiver.queuePair(to.qp());
        if (target == null || packet.isSmp() != (to.qp() == 0)) {
            return refuse(packet, Drop.NO_QUEUE_PAIR);
        }
        int pathBits = permissive ? 0 : packet.lid() & port.pathMask();
        if (packet.isSmp()) {
            return new Address(packet.sourceLid(), 0, 0, to.serviceLevel(), 0, pathBits, null);
        }
        int pKeyIndex = port.tables().partitions().indexFor(packet.pKey());
        if (pKeyIndex < 0) {
            receiver.countViolation(PortInfo.P_KEY_VIOLATIONS);
            return refuse(packet, Drop.P_KEY_VIOLATION);
        }
        if (to.qKey() != target.qKey()) {
            receiver.countViolation(PortInfo.Q_KEY_VIOLATIONS);
            return refuse(packet, Drop.Q_KEY_VIOLATION);
        }
        Grh grh = reversedGrh(packet, port);
        if (grh == null && to.grh() != null) {
            return refuse(packet, Drop.UNKNOWN_GID);
        }
        DriverQueuePair from = packet.queuePair();
        return new Address(packet.sourceLid(), from.number(), from.qKey(), to.serviceLevel(), pKeyIndex, pathBits, grh);
    }

    /** Null if the packet has none, or it names another port. */
    private static @Nullable Grh reversedGrh(Packet packet, SimPort port) {
        Grh sent = packet.to().grh();
        Gid source = packet.sourceGid();
        if (sent == null || source == null) {
            return null;
        }
        long prefix = sent.remote().prefix();
        int index = port.tables().indexOf(Guid.of(sent.remote().interfaceId()));
        boolean ours = index >= 0
                && (prefix == Gid.LINK_LOCAL_PREFIX || prefix == port.info().get(PortInfo.GID_PREFIX));
        return ours ? new Grh(source, index, sent.hopLimit(), sent.trafficClass(), sent.flowLabel()) : null;
    }

    private static @Nullable Address refuse(Packet packet, Drop why) {
        packet.drop(why);
        return null;
    }
}
