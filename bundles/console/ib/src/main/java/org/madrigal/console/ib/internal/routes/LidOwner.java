package org.madrigal.console.ib.internal.routes;

import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeInfo;

/** The port that a LID belongs to. */
record LidOwner(String type, Guid portGuid, String name, int firstLid, int lastLid) {
    LidOwner(NodeInfo node, Guid portGuid, String name, Lid base, int lmc) {
        this(NodeInfo.NODE_TYPE.text(node), portGuid, name, base.value(), base.value() + (1 << lmc) - 1);
    }
}
