package org.madrigal.api.driver;

import java.io.IOException;
import java.time.Duration;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A packet for a driver to send. The driver may keep it until it calls {@link #sent} or {@link #failed}: one of them,
 * once, on the event loop.
 */
@ProviderType
public interface Outbound {
    /** A last RMPP segment can be shorter than a packet: fill it up with zeros. */
    Mad mad();

    Address destination();

    /** The physical port that a directed-route SMP must leave by; 0 where the destination LID decides. */
    int exitPort();

    /** How long the core will wait for this try's response; zero if it awaits none. */
    Duration responseTimeout();

    /** It has left, and its place in the send queue is free. */
    void sent();

    /** It will never leave. Whoever sent it is given the cause. */
    void failed(IOException cause);
}
