package org.madrigal.core.internal.port;

import org.madrigal.api.MadPort;
import org.madrigal.api.Received;

/** Hands a port a packet as its driver would, which no sender's checks have seen. */
public final class Wire {
    private Wire() {}

    public static void deliver(MadPort port, Received packet) {
        ((PortView) port).port().received(packet);
    }
}
