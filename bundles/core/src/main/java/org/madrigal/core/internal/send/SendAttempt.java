package org.madrigal.core.internal.send;

import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.core.internal.device.OutboundPacket;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.wire.Address;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Mad;

/**
 * One try at sending a message, as a packet or as an RMPP transfer. What a driver or an RMPP engine reports as a failure
 * reaches the listener in a later task, since the listener may send again while they are in the middle of a call.
 */
final class SendAttempt implements OutboundPacket.Listener, Segmentation.Outcome {
    private final Qp qp;
    private final Owner owner;
    private final Mad mad;
    private final Duration responseTimeout;
    private final int rmppRetries;
    private final Listener listener;
    private Address destination;
    private @Nullable OutboundPacket packet;
    private Segmentation.@Nullable Transfer transfer;
    private boolean over;

    /** Hears once how the try went, unless the try is cancelled. */
    interface Listener {
        default void sent() {}

        /** The peer has acknowledged a whole RMPP transfer. */
        default void acknowledged() {
            sent();
        }

        /** The local device took the message, and no response will come. */
        default void consumed() {}

        default void timedOut(String detail) {
            failed(new IOException(detail));
        }

        void failed(IOException cause);
    }

    SendAttempt(
            Qp qp,
            Owner owner,
            Mad mad,
            Address destination,
            Duration responseTimeout,
            int rmppRetries,
            Listener listener) {
        this.qp = qp;
        this.owner = owner;
        this.mad = mad;
        this.destination = destination;
        this.responseTimeout = responseTimeout;
        this.rmppRetries = rmppRetries;
        this.listener = listener;
    }

    Qp qp() {
        return qp;
    }

    Mad mad() {
        return mad;
    }

    Address destination() {
        return destination;
    }

    Duration responseTimeout() {
        return responseTimeout;
    }

    void addGrh(Grh grh) {
        destination = destination.withGrh(grh);
    }

    boolean isOver() {
        return over;
    }

    void post(Mad onWire, Address nextHop, int exitPort) {
        packet = new OutboundPacket(qp, owner, onWire, nextHop, exitPort, responseTimeout, this);
        qp.post(packet);
    }

    void transfer(Segmentation.Engine engine) {
        transfer = engine.send(mad, destination, responseTimeout, rmppRetries, this);
    }

    void cancel() {
        over = true;
        if (packet != null) {
            qp.withdraw(packet);
        }
        if (transfer != null) {
            qp.loop().guard(transfer::cancel);
        }
    }

    void consumed() {
        report(Listener::consumed);
    }

    @Override
    public void packetSent() {
        report(Listener::sent);
    }

    @Override
    public void packetFailed(IOException cause) {
        failed(cause);
    }

    @Override
    public void acknowledged() {
        reportLater(Listener::acknowledged);
    }

    @Override
    public void timedOut(String detail) {
        reportLater(heard -> heard.timedOut(detail));
    }

    @Override
    public void failed(IOException cause) {
        reportLater(heard -> heard.failed(cause));
    }

    private void reportLater(Consumer<Listener> outcome) {
        qp.loop().execute(() -> report(outcome));
    }

    private void report(Consumer<Listener> outcome) {
        if (!over) {
            over = true;
            outcome.accept(listener);
        }
    }
}
