package org.madrigal.api.internal.protocol;

import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import org.madrigal.api.QpLimits;
import org.madrigal.api.Received;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;

/** Reliable multi-packet transfers, where nothing beneath the driver does them. Published by the RMPP bundle. */
public interface Segmentation {
    /** Called when a queue pair first sends or receives with RMPP active. */
    Engine attach(Link link);

    /** RMPP on one queue pair. */
    interface Engine {
        /**
         * Starts to send a whole message. The outcome is reported once, perhaps in this call, unless it is cancelled.
         *
         * @param responseTimeout zero for a response, and for a request that awaits none
         * @param retries how often to send again without progress; for a response, the core's default
         */
        Transfer send(Mad message, Address destination, Duration responseTimeout, int retries, Outcome outcome);

        /** Takes a packet with the Active flag: DATA, ACK, STOP, ABORT or nonsense. */
        void receive(Received packet);

        /** Whether the packet belongs to a transfer of this engine. It still gets those after its service has gone. */
        boolean knows(Received packet);

        /** Whether it has no transfer, not even a finished one whose last ACK it may have to repeat. */
        boolean isIdle();

        /** Fails the transfers that are being sent, frees the others and cancels all timers. */
        void close();
    }

    /** A message that is being sent. */
    interface Transfer {
        /** Ends it and frees its state. Called too when the request of a finished transfer ends. */
        void cancel();
    }

    /** How sending a message ended. */
    interface Outcome {
        /** The peer has acknowledged all of it. */
        void acknowledged();

        void timedOut(String detail);

        void failed(IOException cause);
    }

    /** The queue pair, as an engine sees it. */
    interface Link {
        EventLoop loop();

        QpLimits limits();

        /** Posts one packet. A failure to send it is reported later, never in this call. */
        void transmit(Mad packet, Address destination, Consumer<IOException> onFailure);

        /** Whether anyone would take the message that starts with this segment, so that nothing is kept for nobody. */
        boolean isWanted(Received firstSegment);

        /** Says that a response has grown, which restarts its request's timer. */
        void progressed(Received segment);

        /** Says that a message will never be whole. If it is a response, its request is tried again or fails. */
        void abandoned(Received anySegment, IOException cause);

        /** Passes on a whole message, marked as {@link Received#reassembled}. */
        void deliver(Received message);

        /** Counts a drop. The reason is in lower case with hyphens, and from a small fixed set. */
        void dropped(String reason);
    }
}
