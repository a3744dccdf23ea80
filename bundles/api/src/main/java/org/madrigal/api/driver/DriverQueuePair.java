package org.madrigal.api.driver;

import java.util.Set;
import org.madrigal.api.QpLimits;
import org.madrigal.api.Received;
import org.madrigal.wire.Address;
import org.osgi.annotation.versioning.ConsumerType;

/** A queue pair that moves packets, and says what is done beneath it. */
@ConsumerType
public interface DriverQueuePair {
    int number();

    default int qKey() {
        return number() == 0 ? 0 : Address.GSI_Q_KEY;
    }

    default QpLimits limits() {
        return QpLimits.DEFAULT;
    }

    default Set<Offload> offloads() {
        return Set.of();
    }

    /**
     * Whether its SMPs wait rather than being dropped when there are too many, as on a simulator. A real fabric's VL15 has no flow
     * control, so there the core keeps few in flight. Asked of QP0, once.
     */
    default boolean hasFlowControl() {
        return false;
    }

    /** Starts a send without blocking, and completes it once: in this call, or later on the event loop. */
    void send(Outbound send);

    /** Called for a further queue pair that closes before its device. */
    default void close() {}

    /**
     * The steps that the core must not take a second time. It needs the lower 32 bits of a request's transaction ID to
     * come back, and the lower 48 unless {@link #RESPONSE_MATCHING} is declared.
     */
    enum Offload {
        /** Hop pointers and return paths are stepped beneath the driver. */
        DIRECTED_ROUTING,
        /** Whole RMPP messages can be sent. What is received is marked one by one: see {@link Received#reassembled}. */
        RMPP,
        /**
         * Only awaited responses get through, and each wait ends in a response or {@link PortHost#unanswered}. The core
         * keeps a later deadline of its own.
         */
        RESPONSE_MATCHING
    }
}
