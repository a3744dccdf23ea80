package org.madrigal.driver.sim.internal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a passing packet needs of each port, in flat arrays by {@link SimPort#id}. These stay in the processor's caches
 * where the ports of a large fabric do not.
 */
final class Wiring {
    static final int NO_PEER = -1;

    private final SimPort[] ports;
    private final int[] peers;
    private final @Nullable SimNode[] switchesBeyond;
    private final boolean[] open;

    /** What a port has received is what its peer has sent. */
    private final long[] sent;

    private final long[] sentWithGrh;
    private int used;

    /** Makes room for so many ids. */
    Wiring(int size) {
        ports = new SimPort[size];
        peers = new int[size];
        switchesBeyond = new SimNode[size];
        open = new boolean[size];
        sent = new long[size];
        sentWithGrh = new long[size];
        Arrays.fill(peers, NO_PEER);
    }

    /** A node takes an id for each port number from 0, and one more for what sends to its port 0 from within. */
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

    void add(SimPort port) {
        ports[port.id()] = port;
    }

    void connect(SimPort port, SimPort peer) {
        peers[port.id()] = peer.id();
        switchesBeyond[port.id()] = peer.node().isSwitch() ? peer.node() : null;
    }

    /** An open port is active and enforces no partitions, so it lets any packet by. */
    void open(int id, boolean isOpen) {
        open[id] = isOpen;
    }

    boolean isOpenAtBothEnds(int id) {
        return open[id] && peers[id] != NO_PEER && open[peers[id]];
    }

    SimPort port(int id) {
        return ports[id];
    }

    int peer(int id) {
        return peers[id];
    }

    @Nullable
    SimNode switchBeyond(int id) {
        return switchesBeyond[id];
    }

    void count(int exit, Packet packet) {
        sent[exit]++;
        if (packet.hasGrh()) {
            sentWithGrh[exit]++;
        }
    }

    long packetsSent(int id) {
        return id == NO_PEER ? 0 : sent[id];
    }

    long wordsSent(int id) {
        return id == NO_PEER ? 0 : sent[id] * Packet.WORDS + sentWithGrh[id] * Packet.GRH_WORDS;
    }
}
