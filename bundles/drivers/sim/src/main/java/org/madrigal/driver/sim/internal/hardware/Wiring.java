package org.madrigal.driver.sim.internal.hardware;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a passing packet needs of each port, in flat arrays by {@link SimPort#id}. These stay in the processor's caches
 * where the ports of a large fabric do not.
 */
public final class Wiring {
    private static final int NO_PEER = -1;

    /** LRH, BTH, DETH, the MAD and ICRC, in words of four bytes. */
    private static final int PACKET_WORDS = 72;

    private static final int GRH_WORDS = 10;

    private final SimPort[] ports;
    private final int[] peers;
    private final @Nullable SimNode[] switchesBeyond;
    private final boolean[] open;

    /** Whether a port and its peer are both open. It is kept for each port, so that a hop reads one entry. */
    private final boolean[] linkOpen;

    /** The packets that each port has sent. A port's received packets are its peer's sent ones. */
    private final long[] sent;

    private final long[] sentWithGrh;
    private int used;

    Wiring(int size) {
        ports = new SimPort[size];
        peers = new int[size];
        switchesBeyond = new SimNode[size];
        open = new boolean[size];
        linkOpen = new boolean[size];
        sent = new long[size];
        sentWithGrh = new long[size];
        Arrays.fill(peers, NO_PEER);
    }

    /** A node takes an id for each port number from 0, and one more as the internal peer of a switch's port 0. */
    static int idsFor(int portCount) {
        return portCount + 2;
    }

    /** Gives the id of the node's port 0. The other ports follow by number. */
    int addNode(int portCount) {
        int first = used;
        used += idsFor(portCount);
        peers[first] = used - 1;
        return first;
    }

    public void add(SimPort port) {
        ports[port.id()] = port;
    }

    void connect(SimPort port, SimPort peer) {
        peers[port.id()] = peer.id();
        switchesBeyond[port.id()] = peer.node().isSwitch() ? peer.node() : null;
        updateLink(port.id());
    }

    /** An open port is active and enforces no partitions, so it lets any packet by. */
    public void open(int id, boolean isOpen) {
        open[id] = isOpen;
        updateLink(id);
    }

    private void updateLink(int id) {
        int peer = peers[id];
        if (peer != NO_PEER) {
            linkOpen[id] = open[id] && open[peer];
            linkOpen[peer] = linkOpen[id];
        }
    }

    public boolean isOpenAtBothEnds(int id) {
        return linkOpen[id];
    }

    /** The number of ids. */
    public int size() {
        return ports.length;
    }

    public SimPort port(int id) {
        return ports[id];
    }

    public int peer(int id) {
        return peers[id];
    }

    public @Nullable SimNode switchBeyond(int id) {
        return switchesBeyond[id];
    }

    public void count(int exit, boolean hasGrh) {
        sent[exit]++;
        if (hasGrh) {
            sentWithGrh[exit]++;
        }
    }

    long packetsSent(int id) {
        return id == NO_PEER ? 0 : sent[id];
    }

    long wordsSent(int id) {
        return id == NO_PEER ? 0 : sent[id] * PACKET_WORDS + sentWithGrh[id] * GRH_WORDS;
    }
}
