package org.madrigal.agent.sma.internal;

import org.madrigal.api.agent.Exchange;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.NodeInfo;

/** A Get or Set that has passed the M_Key check, and the node that it is for. */
record Smp(Exchange exchange, NodeHardware node) {
    boolean isSet() {
        return exchange.request().method() == Method.SET;
    }

    long modifier() {
        return exchange.request().modifier();
    }

    int entryPort() {
        return exchange.received().entryPort();
    }

    /** The port that the agent runs on. */
    int ownPort() {
        return node.nodeInfo().get(NodeInfo.LOCAL_PORT);
    }

    boolean atSwitch() {
        return ownPort() == 0;
    }

    int portCount() {
        return node.nodeInfo().get(NodeInfo.NUM_PORTS);
    }

    void refuseValue() {
        exchange.refuse(Status.INVALID_VALUE);
    }

    /** Refuses an attribute that only switches have. */
    void refuseAttribute() {
        exchange.refuse(Status.UNSUPPORTED_ATTRIBUTE);
    }
}
