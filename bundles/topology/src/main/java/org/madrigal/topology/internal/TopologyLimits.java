package org.madrigal.topology.internal;

import org.madrigal.topology.Topology;

/** The size that a topology may reach, checked while it grows so that an oversized file is refused early. */
public final class TopologyLimits {
    private TopologyLimits() {}

    public static void require(int nodes, int ports) {
        if (nodes > Topology.MAX_NODES || ports > Topology.MAX_PORTS) {
            throw new IllegalArgumentException(
                    "a topology has at most " + Topology.MAX_NODES + " nodes and " + Topology.MAX_PORTS + " ports");
        }
    }
}
