package org.madrigal.core.internal.receive;

import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.LocalAnswer;
import org.madrigal.api.internal.protocol.DirectedRouting;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.core.internal.device.DeviceContext;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.device.ReadyList;
import org.madrigal.core.internal.device.RmppEngines;
import org.madrigal.core.internal.hosting.ProtocolSlot;
import org.madrigal.core.internal.send.SendPath;
import org.madrigal.core.internal.stats.Counter;
import org.madrigal.core.internal.stats.Drop;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The way of a received packet: validation, SMI, the device's own answer, RMPP, and then a transaction or an agent. */
public final class ReceivePath implements ReadyList.Receiver {
    private static final int CM_CLASS = 0x07;
    private static final Logger LOG = LoggerFactory.getLogger(ReceivePath.class);

    private final DeviceContext device;
    private final ProtocolSlot<DirectedRouting> smi;
    private final RmppEngines rmpp;
    private final SendPath path;
    private final Delivery delivery;

    public ReceivePath(
            DeviceContext device,
            ProtocolSlot<DirectedRouting> smi,
            RmppEngines rmpp,
            SendPath path,
            Delivery delivery) {
        this.device = device;
        this.smi = smi;
        this.rmpp = rmpp;
        this.path = path;
        this.delivery = delivery;
    }

    @Override
    public void receive(Qp qp, Received packet) {
        Mad mad = packet.mad();
        qp.counters().count(Counter.PACKETS_RECEIVED);
        qp.port().snoop(qp, false, mad, packet.source());
        Drop fault = validate(qp, mad);
        if (fault != null) {
            qp.counters().drop(fault);
        } else if (mad.isDirected() && !qp.offloads(DriverQueuePair.Offload.DIRECTED_ROUTING)) {
            route(qp, packet);
        } else {
            offerToDevice(qp, packet);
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

    private void route(Qp qp, Received packet) {
        DirectedRouting routing = smi.get();
        if (routing == null) {
            if (!device.held().awaitSuccessor(smi, () -> route(qp, packet))) {
                qp.counters().drop(Drop.NO_SMI);
            }
            return;
        }
        DirectedRouting.Step step = routing.receive(packet, qp.port().local());
        if (step instanceof DirectedRouting.Deliver deliver) {
            offerToDevice(qp, packet.with(deliver.smp()));
        } else if (step instanceof DirectedRouting.Transmit onward) {
            path.forward(qp, onward);
        } else {
            qp.counters().drop(Drop.BAD_DIRECTED_ROUTE);
            LOG.debug("Dropped {}: {}", packet, step);
        }
    }

    private void offerToDevice(Qp qp, Received packet) {
        LocalAnswer answer = qp.port().driver().process(packet);
        if (answer instanceof LocalAnswer.Replied replied) {
            path.reply(qp, device.coreOwner(), replied.response(), packet);
        } else if (answer instanceof LocalAnswer.Consumed) {
            LOG.trace("The device consumed {}", packet);
        } else if (packet.isSegment()) {
            reassemble(qp, packet);
        } else {
            delivery.deliver(qp, packet, answer instanceof LocalAnswer.Passed);
        }
    }

    private void reassemble(Qp qp, Received segment) {
        if (!qp.isOpen()) {
            return;
        }
        Segmentation.Engine engine = rmpp.engineFor(qp, segment);
        if (engine != null) {
            engine.receive(segment);
        } else if (!rmpp.awaitSuccessor(() -> reassemble(qp, segment))) {
            qp.counters().drop(Drop.NO_RMPP);
        }
    }
}
