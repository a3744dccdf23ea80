package org.madrigal.agent.sa.internal;

import java.util.stream.IntStream;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;

/** A port with a LID: an adapter's, or port 0 of a switch, which stands for all the switch's ports. */
record EndPort(NodeHardware node) {
    boolean isSwitch() {
        return node.nodeInfo().nodeType() == NodeType.SWITCH;
    }

    int number() {
        return node.nodeInfo().get(NodeInfo.LOCAL_PORT);
    }

    /** The numbers of the physical ports that share this end port's LID. */
    IntStream numbers() {
        return isSwitch() ? IntStream.rangeClosed(0, node.nodeInfo().get(NodeInfo.NUM_PORTS)) : IntStream.of(number());
    }

    PortInfo info() {
        return node.portInfo(number());
    }

    Lid lid() {
        return info().get(PortInfo.LID);
    }

    Guid guid() {
        return node.nodeInfo().get(NodeInfo.PORT_GUID);
    }

    Gid gid() {
        return Gid.of(info().get(PortInfo.GID_PREFIX), guid());
    }
}
