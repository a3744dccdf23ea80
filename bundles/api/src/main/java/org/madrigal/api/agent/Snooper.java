package org.madrigal.api.agent;

import java.time.Instant;
import org.madrigal.api.LocalPort;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Sees every packet that the selected ports hand to a driver or get from one, with its keys blanked. It runs on a thread
 * of its own behind a bounded queue: one that falls behind misses packets, which are counted, and slows nothing.
 */
@ConsumerType
@FunctionalInterface
public interface Snooper {
    /** Called in the order that a port saw them. The packet is immutable, and may be kept. */
    void snoop(Packet packet);

    /** One packet or, where RMPP is done beneath the driver, one whole message. */
    @ProviderType
    interface Packet {
        Instant time();

        /** The configured URI of the port. */
        String uri();

        LocalPort local();

        int localQp();

        /** True if it was sent, false if it was received. */
        boolean isOutbound();

        /** The destination of an outbound packet, or the source of an inbound one. */
        Address remote();

        Mad mad();
    }
}
