package org.madrigal.core.internal.port;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DriverQueuePair.Offload;
import org.madrigal.api.driver.LocalAnswer;
import org.madrigal.api.driver.Outbound;
import org.madrigal.api.internal.protocol.DirectedRouting;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.core.internal.loop.Loop;
import org.madrigal.core.internal.stats.QuietLog;
import org.madrigal.core.internal.whiteboard.Owner;
import org.madrigal.core.internal.whiteboard.Slot;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;

/** One try at sending a message: through RMPP or SMI, unless those are done beneath the driver, and into a send queue. */
final class Posting implements Outbound {
    /** For replies, which have no sender's choice to go by. */
    private static final int DEFAULT_RMPP_RETRIES = 7;

    final Owner owner;
    private final Qp qp;
    private final Listener listener;
    private Mad mad;
    private Address destination;
    private int exitPort;
    private Duration responseTimeout = Duration.ZERO;
    private int rmppRetries = DEFAULT_RMPP_RETRIES;
    private Segmentation.@Nullable Transfer transfer;
    private boolean leftSendQueue;
    private boolean over;

    /** Hears once how the try went, unless it is cancelled. */
    interface Listener {
        default void sent() {}

        /** The local device took it, and no response will come. */
        default void consumed() {}

        default void timedOut(String detail) {
            failed(new IOException(detail));
        }

        void failed(IOException cause);
    }

    Posting(Qp qp, Owner owner, Mad mad, Address destination, Listener listener) {
        this.qp = qp;
        this.owner = owner;
        this.mad = mad;
        this.destination = destination;
        this.listener = listener;
    }

    Posting awaiting(Duration timeout, int retries) {
        responseTimeout = timeout;
        rmppRetries = retries;
        return this;
    }

    /** Takes every step that is left to the core. */
    void start() {
        if (over || !qp.isOpen()) {
            return;
        }
        try {
            if (mad.isRmpp() && !qp.offloads(Offload.RMPP)) {
                segment();
            } else if (mad.isDirected() && !qp.offloads(Offload.DIRECTED_ROUTING)) {
                route();
            } else {
                qp.post(this);
            }
        } catch (RuntimeException | LinkageError e) {
            abort(new IOException(QuietLog.describe(e), e));
        }
    }

    /** Takes no step: for a segment, or an SMP that SMI has already stepped. */
    void post(int physicalPort) {
        exitPort = physicalPort;
        if (qp.isOpen()) {
            qp.post(this);
        }
    }

    void cancel() {
        over = true;
        qp.withdraw(this);
        if (transfer != null) {
            Loop.guard(transfer::cancel);
            transfer = null;
        }
    }

    /** The listener hears of it in a later task, since it may well send again and a driver may be mid-call. */
    void abort(IOException cause) {
        qp.port.loop().execute(() -> end(() -> listener.failed(cause)));
    }

    private void segment() {
        Segmentation.Engine engine = qp.port.device.rmpp.isDraining() ? null : qp.rmpp();
        if (engine != null) {
            transfer = engine.send(mad, destination, responseTimeout, rmppRetries, new TransferOutcome());
        } else if (!qp.port.device.rmpp.awaitSuccessor(this::start)) {
            abort(new IOException("it needs RMPP, and the bundle org.madrigal.rmpp is not running"));
        }
    }

    private void route() {
        Slot<DirectedRouting> slot = qp.port.whiteboard().directedRouting();
        DirectedRouting smi = slot.get();
        if (smi == null) {
            if (!qp.port.awaitSuccessor(slot, this::start)) {
                abort(new IOException("it needs directed routing, and the bundle org.madrigal.smi is not running"));
            }
            return;
        }
        DirectedRouting.Step step = smi.send(mad, destination, qp.port.local());
        if (step instanceof DirectedRouting.Transmit transmit) {
            mad = transmit.smp();
            destination = transmit.destination();
            post(transmit.exitPort());
        } else if (step instanceof DirectedRouting.Deliver deliver) {
            loopBack(deliver.smp());
        } else {
            abort(new IOException(((DirectedRouting.Drop) step).cause()));
        }
    }

    /** An SMP for the local port never reaches the wire. Only what the device made or passed on is dispatched. */
    private void loopBack(Mad smp) {
        Port port = qp.port;
        port.snoop(qp, true, smp, destination);
        Received local = Received.of(
                smp, Address.smi(Lid.PERMISSIVE), qp.number(), port.local().number());
        LocalAnswer answer = port.driver.process(local);
        if (answer instanceof LocalAnswer.Failed failed) {
            abort(new IOException(failed.cause()));
        } else if (answer instanceof LocalAnswer.Consumed) {
            end(listener::consumed);
        } else {
            Received next = answer instanceof LocalAnswer.Replied replied ? local.with(replied.response()) : local;
            port.loop().execute(() -> ReceivePath.deliver(qp, next, true));
            end(listener::sent);
        }
    }

    private void end(Runnable report) {
        if (!over) {
            over = true;
            report.run();
        }
    }

    @Override
    public Mad mad() {
        return mad;
    }

    @Override
    public Address destination() {
        return destination;
    }

    @Override
    public int exitPort() {
        return exitPort;
    }

    @Override
    public Duration responseTimeout() {
        return responseTimeout;
    }

    @Override
    public void sent() {
        if (leaveSendQueue()) {
            end(listener::sent);
        }
    }

    @Override
    public void failed(IOException cause) {
        if (leaveSendQueue()) {
            abort(cause);
        }
    }

    private boolean leaveSendQueue() {
        if (leftSendQueue) {
            return false;
        }
        leftSendQueue = true;
        qp.sendCompleted();
        return true;
    }

    /** Reports in later tasks, so that the engine is never called back into from one of its own calls. */
    private final class TransferOutcome implements Segmentation.Outcome {
        @Override
        public void acknowledged() {
            qp.port.loop().execute(() -> end(listener::sent));
        }

        @Override
        public void timedOut(String detail) {
            qp.port.loop().execute(() -> end(() -> listener.timedOut(detail)));
        }

        @Override
        public void failed(IOException cause) {
            abort(cause);
        }
    }
}
