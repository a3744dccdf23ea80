package org.madrigal.api.hardware;

import java.util.Map;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PortState;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Injects faults into an embedded fabric. Every random choice comes from the seed in its URI. A node, port or cable
 * that does not exist is refused with an {@link IllegalArgumentException} that says so.
 */
@ProviderType
public interface FabricControl {
    /** The name of each node, by node GUID. */
    Map<Guid, String> nodes();

    /** The one node with this name, node GUID or port GUID. */
    Guid find(String text);

    /** What happens to every packet. */
    Faults faults();

    /** Replaces the faults of the whole fabric. {@link Faults#NONE} ends them. */
    void inject(Faults faults);

    /** What happens, on top of {@link #faults}, to the packets that start or end at a node. Only nodes that have any. */
    Map<Guid, Faults> nodeFaults();

    /** Replaces a node's faults. What a switch passes on for others is left alone. */
    void inject(Guid node, Faults faults);

    /** A port's cable, plugged or not. */
    Link link(Guid node, int port);

    /** Pulls a port's cable, or plugs it in again. */
    void plug(Guid node, int port, boolean plugged);

    /** Makes a port's cable carry no more than this rate. A link whose rate changes goes down and trains again. */
    void limit(Guid node, int port, LinkWidth widest, LinkSpeed fastest);

    /**
     * Has the built-in subnet manager leave a port's link in Initialize or Armed, or take it to Active again. The link goes
     * down and trains anew.
     */
    void stall(Guid node, int port, PortState furthest);

    /** Unsigned, and in the unit of the wire. */
    long counter(Guid node, int port, Counter counter);

    /** Gives a counter an unsigned value, from which it counts on. */
    void setCounter(Guid node, int port, Counter counter, long value);

    /** Makes a counter rise by itself while its link is up, by up to 1e11 a second; 0 stops that. */
    void raiseCounter(Guid node, int port, Counter counter, double perSecond);

    /** A cable, from one of its ends. */
    @ProviderType
    interface Link {
        Guid peer();

        int peerPort();

        boolean isPlugged();

        PortState state();

        /** Means nothing while the link is down. */
        LinkWidth width();

        /** Means nothing while the link is down. */
        LinkSpeed speed();
    }

    /** Whether the fabric was read from a file, and so stands for a real one of which it has only the nodes, cables and rates. */
    boolean isCopy();
}
