package org.madrigal.agent.sma.internal;

import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;

/** The M_Key check. A port whose key is 0 is open to all. */
final class MKey {
    /** With protect bits of 2 or 3, a Get needs the M_Key too. With 1, a Get without the key reads the key as 0. */
    private static final int GET_NEEDS_KEY = 2;

    private MKey() {}

    /** Checks an SMP, and tells the hardware, which counts violations and keeps the lease. */
    static boolean admits(NodeHardware node, Mad smp) {
        PortInfo port = ownPort(node);
        long key = port.get(PortInfo.M_KEY);
        if (key == 0) {
            return true;
        }
        if (key == smp.get(Header.M_KEY)) {
            node.keyMatched();
            return true;
        }
        if (smp.method() == Method.GET && port.get(PortInfo.M_KEY_PROTECT_BITS) < GET_NEEDS_KEY) {
            return true;
        }
        node.keyRefused();
        return false;
    }

    /** Whether the sender of an SMP may see this port's key. */
    static boolean isVisible(PortInfo port, Mad smp) {
        return port.get(PortInfo.M_KEY_PROTECT_BITS) == 0 || port.get(PortInfo.M_KEY) == smp.get(Header.M_KEY);
    }

    static PortInfo ownPort(NodeHardware node) {
        return node.portInfo(node.nodeInfo().get(NodeInfo.LOCAL_PORT));
    }
}
