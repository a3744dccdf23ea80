package org.madrigal.topology.internal;

/** The size that a topology may reach, checked while it grows so that an oversized file is refused early. */
public final class TopologyLimits {
    public static final int MAX_NODES = 65_536;
    public static final int MAX_PORTS = 2_000_000;

    private TopologyLimits() {}

    public static void require(int nodes, int ports) {
        if (nodes > MAX_NODES || ports > MAX_PORTS) {
            throw new IllegalArgumentException(
                    "a topology has at most " + MAX_NODES + " nodes and " + MAX_PORTS + " ports");
        }
    }
}
