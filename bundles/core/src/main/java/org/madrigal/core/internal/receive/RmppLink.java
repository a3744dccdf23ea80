package org.madrigal.core.internal.receive;

import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import org.madrigal.api.QpLimits;
import org.madrigal.api.Received;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.core.internal.device.OutboundPacket;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.send.Transactions;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;

/** Joins an RMPP engine to a queue pair. Whatever could call the engine again is done in a later task. */
public final class RmppLink implements Segmentation.Link {
    private final Qp qp;
    private final Owner owner;
    private final Transactions transactions;
    private final Delivery delivery;

    public RmppLink(Qp qp, Owner owner, Transactions transactions, Delivery delivery) {
        this.qp = qp;
        this.owner = owner;
        this.transactions = transactions;
        this.delivery = delivery;
    }

    @Override
    public EventLoop loop() {
        return qp.loop();
    }

    @Override
    public QpLimits limits() {
        return qp.limits();
    }

    @Override
    public void transmit(Mad packet, Address destination, Consumer<IOException> onFailure) {
        qp.post(new OutboundPacket(
                qp,
                owner,
                packet,
                destination,
                0,
                Duration.ZERO,
                cause -> loop().execute(() -> onFailure.accept(cause))));
    }

    @Override
    public boolean isWanted(Received firstSegment) {
        return delivery.isWanted(qp, firstSegment.mad());
    }

    @Override
    public void progressed(Received segment) {
        transactions.onResponseGrew(qp, segment.mad());
    }

    @Override
    public void abandoned(Received anySegment, IOException cause) {
        loop().execute(() -> transactions.onResponseAbandoned(qp, anySegment.mad(), cause));
    }

    @Override
    public void deliver(Received message) {
        loop().execute(() -> delivery.deliver(qp, message, true));
    }

    @Override
    public void dropped(String reason) {
        qp.counters().drop(reason);
    }
}
