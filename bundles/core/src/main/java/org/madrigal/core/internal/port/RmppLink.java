package org.madrigal.core.internal.port;

import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.QpLimits;
import org.madrigal.api.Received;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;

/** Joins an RMPP engine to a queue pair. What the engine reports is acted on in later tasks, never inside its call. */
final class RmppLink implements Segmentation.Link {
    private final Qp qp;
    private final Segmentation.Engine engine;

    RmppLink(Qp qp, Segmentation service) {
        this.qp = qp;
        engine = service.attach(this);
    }

    Segmentation.Engine engine() {
        return engine;
    }

    @Override
    public EventLoop loop() {
        return qp.port.loop();
    }

    @Override
    public QpLimits limits() {
        return qp.limits();
    }

    @Override
    public void transmit(Mad packet, Address destination, Consumer<IOException> onFailure) {
        new Posting(qp, qp.port.device.managed.rmppOwner, packet, destination, onFailure::accept).post(0);
    }

    @Override
    public boolean isWanted(Received firstSegment) {
        return firstSegment.mad().isResponse()
                ? transactions().isWanted(qp, firstSegment.mad())
                : Dispatch.isClaimed(qp.port, firstSegment.mad());
    }

    @Override
    public void progressed(Received segment) {
        Transaction request = requestOf(segment);
        if (request != null) {
            request.responseGrew();
        }
    }

    @Override
    public void abandoned(Received anySegment, IOException cause) {
        loop().execute(() -> {
            Transaction request = requestOf(anySegment);
            if (request != null) {
                request.responseAbandoned(cause);
            }
        });
    }

    @Override
    public void deliver(Received message) {
        loop().execute(() -> ReceivePath.deliver(qp, message, true));
    }

    @Override
    public void dropped(String reason) {
        qp.port.counters.drop(reason);
    }

    private @Nullable Transaction requestOf(Received segment) {
        return segment.mad().isResponse() ? transactions().find(qp, segment.mad()) : null;
    }

    private Transactions transactions() {
        return qp.port.device.transactions;
    }
}
