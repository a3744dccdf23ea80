package org.madrigal.core.internal.port;

import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.LocalAnswer;
import org.madrigal.api.internal.protocol.DirectedRouting;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.core.internal.stats.Counter;
import org.madrigal.core.internal.stats.Drop;
import org.madrigal.core.internal.whiteboard.Slot;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The way of a received packet: validation, SMI, the device's own answer, RMPP, and then a transaction or an agent. */
final class ReceivePath {
    private static final int CM_CLASS = 0x07;
    private static final Logger LOG = LoggerFactory.getLogger(ReceivePath.class);

    private ReceivePath() {}

    static void fromDriver(Qp qp, Received packet) {
        Port port = qp.port;
        Mad mad = packet.mad();
        port.counters.count(Counter.PACKETS_RECEIVED);
        port.snoop(qp, false, mad, packet.source());
        Drop fault = validate(qp, mad);
        if (fault != null) {
            port.counters.drop(fault);
        } else if (mad.isDirected() && !qp.offloads(DriverQueuePair.Offload.DIRECTED_ROUTING)) {
            route(qp, packet);
        } else {
            offerToDevice(qp, packet);
        }
    }

    /**
     * The last step, for a whole message.
     *
     * @param answerUnclaimed whether a Get or Set that nobody claims gets status 0x000C
     */
    static void deliver(Qp qp, Received message, boolean answerUnclaimed) {
        if (!qp.isOpen()) {
            return;
        }
        if (message.mad().isResponse()) {
            qp.port.device.transactions.onResponse(qp, message);
        } else {
            new Dispatch(qp, message, answerUnclaimed).run();
        }
    }

    private static @Nullable Drop validate(Qp qp, Mad mad) {
        if (mad.get(Header.BASE_VERSION) != 1) {
            return Drop.BAD_BASE_VERSION;
        }
        MadClass madClass = mad.madClass();
        if (madClass.isSmp() != (qp.number() == 0)) {
            return Drop.WRONG_QUEUE_PAIR;
        }
        boolean badCm = madClass.id() == CM_CLASS
                && !mad.method().equals(Method.SEND)
                && mad.attributeId() != ClassPortInfo.TYPE.id();
        return badCm ? Drop.BAD_CM_METHOD : null;
    }

    private static void route(Qp qp, Received packet) {
        Port port = qp.port;
        Slot<DirectedRouting> slot = port.whiteboard().directedRouting();
        DirectedRouting smi = slot.get();
        if (smi == null) {
            if (!port.awaitSuccessor(slot, () -> route(qp, packet))) {
                port.counters.drop(Drop.NO_SMI);
            }
            return;
        }
        DirectedRouting.Step step = smi.receive(packet, port.local());
        if (step instanceof DirectedRouting.Deliver deliver) {
            offerToDevice(qp, packet.with(deliver.smp()));
        } else if (step instanceof DirectedRouting.Transmit onward) {
            port.counters.count(Counter.PACKETS_FORWARDED);
            new Posting(qp, port.coreOwner(), onward.smp(), onward.destination(), port.unwatched)
                    .post(onward.exitPort());
        } else {
            port.counters.drop(Drop.BAD_DIRECTED_ROUTE);
            LOG.debug("Dropped {}: {}", packet, step);
        }
    }

    private static void offerToDevice(Qp qp, Received packet) {
        Port port = qp.port;
        LocalAnswer answer = port.driver.process(packet);
        if (answer instanceof LocalAnswer.Replied replied) {
            port.reply(qp, port.coreOwner(), replied.response(), packet);
        } else if (answer instanceof LocalAnswer.Consumed) {
            LOG.trace("The device consumed {}", packet);
        } else if (packet.isSegment()) {
            reassemble(qp, packet);
        } else {
            deliver(qp, packet, answer instanceof LocalAnswer.Passed);
        }
    }

    private static void reassemble(Qp qp, Received segment) {
        if (!qp.isOpen()) {
            return;
        }
        Segmentation.Engine engine = qp.rmpp();
        if (engine != null) {
            engine.receive(segment);
        } else if (!qp.port.device.rmpp.awaitSuccessor(() -> reassemble(qp, segment))) {
            qp.port.counters.drop(Drop.NO_RMPP);
        }
    }
}
