package org.madrigal.core.internal.send;

import java.io.IOException;
import java.time.Duration;
import java.util.function.BiConsumer;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.LocalAnswer;
import org.madrigal.api.internal.protocol.DirectedRouting;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.core.internal.device.DeviceContext;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.device.OutboundPacket;
import org.madrigal.core.internal.device.PortViews;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.device.RmppEngines;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.hosting.ProtocolSlot;
import org.madrigal.core.internal.stats.Counter;
import org.madrigal.core.internal.stats.Drop;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.runtime.internal.log.RateLimitedLog;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;

/** The steps between a whole message and a send queue: a GRH if the port needs one, then RMPP or SMI, unless those are done beneath the driver. */
public final class SendPath {
    private static final RateLimitedLog LOG = new RateLimitedLog(SendPath.class);

    /** For replies, which have no sender's choice to go by. */
    private static final int REPLY_RMPP_RETRIES = 7;

    private final DeviceContext device;
    private final ProtocolSlot<DirectedRouting> smi;
    private final RmppEngines rmpp;
    private final GrhResolver grhs;
    private final BiConsumer<Qp, Received> localDelivery;
    private final ResponseListener responses;

    /** Sees each response before it leaves, whether an agent replied or a client posted it. */
    public interface ResponseListener {
        void responding(DevicePort port, Mad response, Address destination);
    }

    /**
     * The way out of one device.
     *
     * @param localDelivery takes an SMP that is for the port that sent it
     */
    public SendPath(
            DeviceContext device,
            ProtocolSlot<DirectedRouting> smi,
            RmppEngines rmpp,
            PortViews views,
            BiConsumer<Qp, Received> localDelivery,
            ResponseListener responses) {
        this.device = device;
        this.smi = smi;
        this.rmpp = rmpp;
        grhs = new GrhResolver(device, views);
        this.localDelivery = localDelivery;
        this.responses = responses;
    }

    /** Sends a response to where its request came from, with that request's P_Key index and SL. */
    public void reply(Qp qp, Owner owner, Mad response, Received request) {
        send(new SendAttempt(
                qp, owner, response, request.source(), Duration.ZERO, REPLY_RMPP_RETRIES, cause -> lost(qp, cause)));
    }

    /** Passes on a directed-route SMP that SMI has already stepped. */
    public void forward(Qp qp, DirectedRouting.Transmit onward) {
        qp.counters().count(Counter.PACKETS_FORWARDED);
        qp.post(new OutboundPacket(
                qp,
                device.coreOwner(),
                onward.smp(),
                onward.destination(),
                onward.exitPort(),
                Duration.ZERO,
                cause -> lost(qp, cause)));
    }

    void send(SendAttempt attempt) {
        Qp qp = attempt.qp();
        Mad mad = attempt.mad();
        if (mad.isResponse()) {
            responses.responding(qp.port(), mad, attempt.destination());
        }
        if (attempt.isOver() || !qp.isOpen()) {
            return;
        }
        try {
            if (GrhResolver.isNeededBy(attempt)) {
                grhs.addGrh(attempt, () -> send(attempt));
            } else if (mad.isRmpp() && !qp.offloads(DriverQueuePair.Offload.RMPP)) {
                segment(attempt);
            } else if (mad.isDirected() && !qp.offloads(DriverQueuePair.Offload.DIRECTED_ROUTING)) {
                route(attempt);
            } else {
                attempt.post(mad, attempt.destination(), 0);
            }
        } catch (Throwable e) {
            attempt.failed(new IOException(Causes.describe(e), e));
        }
    }

    /** Notes that a try was not answered. */
    void unanswered(DevicePort port, Address destination) {
        grhs.forget(port, destination.lid());
    }

    private void segment(SendAttempt attempt) {
        Segmentation.Engine engine = rmpp.current(attempt.qp());
        if (engine != null) {
            attempt.transfer(engine);
        } else if (!rmpp.awaitSuccessor(() -> send(attempt))) {
            attempt.failed(new IOException("it needs RMPP, and the bundle org.madrigal.rmpp is not running"));
        }
    }

    private void route(SendAttempt attempt) {
        DirectedRouting routing = smi.get();
        if (routing == null) {
            if (!device.held().awaitSuccessor(smi, () -> send(attempt))) {
                attempt.failed(
                        new IOException("it needs directed routing, and the bundle org.madrigal.smi is not running"));
            }
            return;
        }
        DirectedRouting.Step step = routing.send(
                attempt.mad(), attempt.destination(), attempt.qp().port().local());
        if (step instanceof DirectedRouting.Transmit transmit) {
            attempt.post(transmit.smp(), transmit.destination(), transmit.exitPort());
        } else if (step instanceof DirectedRouting.Deliver deliver) {
            loopBack(attempt, deliver.smp());
        } else {
            attempt.failed(new IOException(((DirectedRouting.Drop) step).cause()));
        }
    }

    /** An SMP for the local port never reaches the wire. Only what the device made or passed on is delivered. */
    private void loopBack(SendAttempt attempt, Mad smp) {
        Qp qp = attempt.qp();
        DevicePort port = qp.port();
        port.snoop(qp, true, smp, attempt.destination());
        Received local = Received.of(
                smp, Address.smi(Lid.PERMISSIVE), qp.number(), port.local().number());
        LocalAnswer answer = port.driver().process(local);
        if (answer instanceof LocalAnswer.Failed failed) {
            attempt.failed(new IOException(failed.cause()));
        } else if (answer instanceof LocalAnswer.Consumed) {
            attempt.consumed();
        } else {
            Received next = answer instanceof LocalAnswer.Replied replied ? local.with(replied.response()) : local;
            device.loop().execute(() -> localDelivery.accept(qp, next));
            attempt.packetSent();
        }
    }

    private void lost(Qp qp, IOException cause) {
        qp.counters().drop(Drop.SEND_FAILED);
        LOG.warn("A reply or forwarded SMP was lost on " + device.uri() + ": " + Causes.describe(cause));
    }
}
