package org.madrigal.topology.internal;

import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;

/** As much of NodeInfo as a file or a generator knows. */
public record Identity(NodeType type, int ports, int vendor, int device, Guid system, Guid node) {
    private static final int SWITCH_PARTITIONS = 8;
    private static final int ADAPTER_PARTITIONS = 128;

    /** The rest is filled in with what real devices report. */
    public NodeInfo seenThrough(int port, Guid portGuid) {
        return NodeInfo.TYPE
                .builder()
                .set(NodeInfo.BASE_VERSION, 1)
                .set(NodeInfo.CLASS_VERSION, 1)
                .set(NodeInfo.NODE_TYPE, type.code())
                .set(NodeInfo.NUM_PORTS, ports)
                .set(NodeInfo.SYSTEM_GUID, system)
                .set(NodeInfo.NODE_GUID, node)
                .set(NodeInfo.PORT_GUID, portGuid)
                .set(NodeInfo.PARTITION_CAP, type == NodeType.SWITCH ? SWITCH_PARTITIONS : ADAPTER_PARTITIONS)
                .set(NodeInfo.DEVICE_ID, device)
                .set(NodeInfo.LOCAL_PORT, port)
                .set(NodeInfo.VENDOR_ID, vendor)
                .build();
    }
}
