package org.madrigal.wire.smp;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Guid;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;

/** A node's identity, and the port of it that the request came in on. */
public final class NodeInfo extends Attribute<NodeInfo> {
    private static final Layout<NodeInfo> LAYOUT = new Layout<>();

    public static final IntField<NodeInfo> BASE_VERSION = LAYOUT.number("BaseVers", 8);
    public static final IntField<NodeInfo> CLASS_VERSION = LAYOUT.number("ClassVers", 8);
    public static final IntField<NodeInfo> NODE_TYPE = LAYOUT.coded("NodeType", 8, NodeType::text);
    public static final IntField<NodeInfo> NUM_PORTS = LAYOUT.number("NumPorts", 8);
    public static final Field<NodeInfo, Guid> SYSTEM_GUID = LAYOUT.guid("SystemGuid");
    public static final Field<NodeInfo, Guid> NODE_GUID = LAYOUT.guid("Guid");
    public static final Field<NodeInfo, Guid> PORT_GUID = LAYOUT.guid("PortGuid");
    public static final IntField<NodeInfo> PARTITION_CAP = LAYOUT.number("PartCap", 16);
    public static final IntField<NodeInfo> DEVICE_ID = LAYOUT.hex("DevId", 16);
    public static final LongField<NodeInfo> REVISION = LAYOUT.longHex("Revision", 32);
    public static final IntField<NodeInfo> LOCAL_PORT = LAYOUT.number("LocalPort", 8);
    public static final IntField<NodeInfo> VENDOR_ID = LAYOUT.hex("VendorId", 24);

    public static final AttributeType<NodeInfo> TYPE =
            LAYOUT.build("NodeInfo", MadClass.SMP, 0x0011, 40, NodeInfo::new);

    private NodeInfo(Contents<NodeInfo> contents) {
        super(contents);
    }

    public NodeType nodeType() {
        return NodeType.of(get(NODE_TYPE));
    }
}
