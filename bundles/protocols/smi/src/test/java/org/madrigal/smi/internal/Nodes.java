package org.madrigal.smi.internal;

import org.madrigal.api.LocalPort;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadBuilder;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;

/** Ports to step SMPs at. */
final class Nodes {
    private Nodes() {}

    static LocalPort adapter(int lid, int port) {
        return node(NodeType.CA, 2, port, lid);
    }

    static LocalPort switchOf(int ports, int lid) {
        return node(NodeType.SWITCH, ports, 0, lid);
    }

    static MadBuilder smp(int... route) {
        return Mad.builder(MadClass.SMP, Method.GET, NodeInfo.TYPE.id()).route(DirectedRoute.of(route));
    }

    private static LocalPort node(NodeType type, int ports, int port, int lid) {
        NodeInfo info = NodeInfo.TYPE
                .builder()
                .set(NodeInfo.NODE_TYPE, type.code())
                .set(NodeInfo.NUM_PORTS, ports)
                .set(NodeInfo.LOCAL_PORT, port)
                .build();
        return LocalPort.builder("test", info).lid(Lid.of(lid), 0).build();
    }
}
