package org.madrigal.topology;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Address;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.PortInfo;

/**
 * A port of a {@link Node}. All ports of a switch give the GUID, LID, LMC and route of its port 0. Immutable once the
 * topology is built.
 */
public final class Port {
    private static final Guid UNKNOWN_GUID = Guid.of(0);

    private final Node node;
    private final int number;

    Guid guid = UNKNOWN_GUID;
    Lid lid = Lid.UNASSIGNED;
    int lmc;
    LinkWidth width = LinkWidth.UNKNOWN;
    LinkSpeed speed = LinkSpeed.UNKNOWN;

    @Nullable
    Port peer;

    @Nullable
    PortInfo info;

    @Nullable
    MlnxExtPortInfo vendorInfo;

    @Nullable
    DirectedRoute route;

    Port(Node node, int number) {
        this.node = node;
        this.number = number;
    }

    public Node node() {
        return node;
    }

    public int number() {
        return number;
    }

    /** The port that holds this one's addresses and capability masks: port 0 on a switch, else itself. */
    public Port endPort() {
        return node.isSwitch() ? node.port(0) : this;
    }

    /** 0 if it is not known, as for an adapter's port with no cable. */
    public Guid guid() {
        return endPort().guid;
    }

    /** The base LID. Use it only if it {@linkplain Lid#isUnicast is unicast}: before a sweep it is 0 or 65535. */
    public Lid lid() {
        return endPort().lid;
    }

    /**
     * Its QP1, where every class but subnet management is answered.
     *
     * @throws IllegalStateException if it has no LID
     */
    public Address address() {
        if (!lid().isUnicast()) {
            throw new IllegalStateException(this + " has no LID, since no subnet manager has configured it");
        }
        return Address.gsi(lid());
    }

    public int lmc() {
        return endPort().lmc;
    }

    /** Means nothing while the link is down. */
    public LinkWidth width() {
        return width;
    }

    /** Means nothing while the link is down. */
    public LinkSpeed speed() {
        return speed;
    }

    public boolean isLinked() {
        return peer != null;
    }

    /** Whether it has a cable or answered. An adapter's other ports cannot be reached, and a dump omits those that are down. */
    public boolean isKnown() {
        return peer != null || info != null;
    }

    /** The other end of the cable. */
    public Optional<Port> peer() {
        return Optional.ofNullable(peer);
    }

    /** What the port answered during discovery. */
    public Optional<PortInfo> info() {
        return Optional.ofNullable(info);
    }

    /** Discovery asks for it only where a link reads as QDR. */
    public Optional<MlnxExtPortInfo> vendorInfo() {
        return Optional.ofNullable(vendorInfo);
    }

    /** How discovery reached the port from the topology's origin. */
    public Optional<DirectedRoute> route() {
        return Optional.ofNullable(endPort().route);
    }

    /** Takes over all but the cable. */
    void copyFrom(Port other) {
        guid = other.guid;
        lid = other.lid;
        lmc = other.lmc;
        width = other.width;
        speed = other.speed;
        info = other.info;
        vendorInfo = other.vendorInfo;
        route = other.route;
    }

    @Override
    public String toString() {
        return node + " port " + number;
    }
}
