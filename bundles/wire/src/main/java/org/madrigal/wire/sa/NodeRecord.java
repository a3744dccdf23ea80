package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Layout;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Nested;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;

/** One port of an adapter or router, or a whole switch. */
public final class NodeRecord extends Attribute<NodeRecord> {

    private static final Layout<NodeRecord> LAYOUT = new Layout<>();

    public static final Field<NodeRecord, Lid> LID = LAYOUT.lid("LID");
    public static final Nested<NodeRecord, NodeInfo> NODE_INFO =
            LAYOUT.reserved(16).nested(NodeInfo.TYPE);
    public static final Nested<NodeRecord, NodeDescription> DESCRIPTION = LAYOUT.nested(NodeDescription.TYPE);

    public static final AttributeType<NodeRecord> TYPE =
            LAYOUT.build("NodeRecord", MadClass.SA, 0x0011, 108, NodeRecord::new);

    private NodeRecord(Contents<NodeRecord> contents) {
        super(contents);
    }
}
