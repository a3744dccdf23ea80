package org.madrigal.core.internal.device;

import java.time.Instant;
import org.madrigal.api.LocalPort;
import org.madrigal.api.agent.Snooper;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;

/** A packet for a snooper. Its keys are blanked when it is read, which keeps that work off the event loop. */
record SnoopedPacket(
        Instant time,
        String uri,
        LocalPort local,
        int localQp,
        boolean isOutbound,
        Address remote,
        Mad withKeys,
        DeclaredKeys keys)
        implements Snooper.Packet {

    @Override
    public Mad mad() {
        return KeyBlanking.blanked(withKeys, keys);
    }

    @Override
    public String toString() {
        return mad() + (isOutbound ? " to " : " from ") + remote;
    }
}
