package org.madrigal.rmpp.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.api.internal.protocol.Segmentation.Link;
import org.madrigal.api.internal.protocol.Segmentation.Outcome;
import org.madrigal.api.internal.protocol.Segmentation.Transfer;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;

/** RMPP on one queue pair: checks each packet, and hands it to the transfer that it belongs to. */
final class RmppEngine implements Segmentation.Engine {
    private static final Transfer NOT_STARTED = () -> {};

    private final Link link;
    private final Budget budget;
    private final Map<Key, Sender> senders = new HashMap<>();
    private final Receivers receivers;
    private boolean closed;

    RmppEngine(Link link, Budget budget) {
        this.link = link;
        this.budget = budget;
        receivers = new Receivers(link, budget);
    }

    @Override
    public Transfer send(Mad message, Address destination, Duration responseTimeout, int retries, Outcome outcome) {
        Key exact = Key.sent(message, message.method().code(), destination);
        // As in Linux, whoever knows a tracked request's ID may answer it.
        Key key = responseTimeout.isZero() ? exact : exact.withAnyPeer();
        if (closed || senders.containsKey(key)) {
            outcome.failed(new IOException(
                    closed ? "RMPP has stopped" : "a transfer with the same transaction ID is still being sent"));
            return NOT_STARTED;
        }
        Budget.Share share = budget.share();
        try {
            budget.checkSize(message.data().length());
            share.grow(message.length());
        } catch (Violation past) {
            share.release();
            outcome.failed(new IOException("RMPP refused it: " + past.getMessage()));
            return NOT_STARTED;
        }
        var sender = new Sender(
                link,
                message,
                destination,
                new AckTimeouts(responseTimeout, retries),
                outcome,
                share,
                () -> senders.remove(key));
        senders.put(key, sender);
        sender.start(message.isResponse() ? receivers.firstWindow(message, destination) : 1);
        return sender;
    }

    @Override
    public void receive(Received packet) {
        if (closed) {
            link.dropped("rmpp-stopped");
            return;
        }
        try {
            dispatch(packet);
        } catch (Violation violation) {
            refuse(packet, violation);
        }
    }

    @Override
    public boolean knows(Received packet) {
        Optional<Receiver> receiver = receivers.of(packet);
        long segment = packet.mad().get(Header.RMPP_SEGMENT);
        return switch (Packets.type(packet.mad())) {
            case Packets.DATA ->
                receiver.isPresent() || !requestsAnsweredBy(packet).isEmpty();
            case Packets.ACK -> senderAnsweredBy(packet) != null || (segment == 0 && receiver.isPresent());
            default ->
                senderAnsweredBy(packet) != null
                        || receiver.filter(Receiver::isReceiving).isPresent();
        };
    }

    @Override
    public boolean isIdle() {
        return senders.isEmpty() && receivers.isEmpty();
    }

    @Override
    public void close() {
        closed = true;
        var cause = new IOException("RMPP has stopped");
        List.copyOf(senders.values()).forEach(sender -> sender.abort(cause));
        receivers.close();
    }

    private void dispatch(Received packet) throws Violation {
        Mad mad = packet.mad();
        if (mad.get(Header.RMPP_VERSION) != Packets.VERSION) {
            throw new Violation(Fault.BAD_VERSION, "the peer speaks version " + mad.get(Header.RMPP_VERSION));
        }
        switch (Packets.type(mad)) {
            case Packets.DATA -> onData(withGoodStatus(packet));
            case Packets.ACK -> onAck(withGoodStatus(packet));
            case Packets.STOP, Packets.ABORT -> {
                Fault fault = Fault.of(mad).orElseThrow(() -> badStatus(mad));
                if (!end(packet, new IOException("the peer ended the RMPP transfer (" + fault + ")"))) {
                    link.dropped("rmpp-unknown-transfer");
                }
            }
            default -> throw new Violation(Fault.BAD_TYPE, "the peer sent type " + Packets.type(mad));
        }
    }

    private void onData(Received segment) throws Violation {
        Mad mad = segment.mad();
        long number = mad.get(Header.RMPP_SEGMENT);
        if (number == 0 || (number == 1) != (mad.get(Header.RMPP_FIRST) != 0)) {
            throw new Violation(Fault.BAD_FIRST, "the peer sent segment " + number);
        }
        requestsAnsweredBy(segment).forEach(Sender::onResponse);
        receivers.onData(mad.length() == Mad.SIZE ? segment : segment.with(mad.toPacket()));
    }

    private void onAck(Received ack) throws Violation {
        long segment = ack.mad().get(Header.RMPP_SEGMENT);
        long windowLast = ack.mad().get(Header.RMPP_WINDOW_LAST);
        if (windowLast < segment) {
            throw new Violation(
                    Fault.WINDOW_TOO_SMALL, "the peer acknowledged " + segment + " of a window to " + windowLast);
        }
        Sender sender = senderAnsweredBy(ack);
        if (sender != null) {
            sender.onAck(ack, segment, windowLast);
        } else if (segment != 0 || !receivers.onDirectionSwitch(ack, windowLast)) {
            link.dropped("rmpp-unknown-transfer");
        }
    }

    private void refuse(Received packet, Violation violation) {
        link.dropped(violation.fault().counter());
        // Two sides that each refused the other's version would never stop.
        if (violation.fault() != Fault.BAD_VERSION || Packets.type(packet.mad()) != Packets.ABORT) {
            link.transmit(Packets.refusal(packet.mad(), violation.fault()), packet.source(), failure -> {});
        }
        end(packet, violation.asFailure());
    }

    /** Ends the transfers that a packet can be about, and says whether there was one. */
    private boolean end(Received packet, IOException cause) {
        int type = Packets.type(packet.mad());
        Sender sender = type == Packets.DATA ? null : senderAnsweredBy(packet);
        boolean receiving = type != Packets.ACK && receivers.abandon(packet, cause);
        if (sender != null) {
            sender.fail(cause);
        }
        return receiving || sender != null;
    }

    /** Empty unless the segment is the first of a response. */
    private List<Sender> requestsAnsweredBy(Received segment) {
        Mad mad = segment.mad();
        if (!mad.isResponse() || mad.get(Header.RMPP_SEGMENT) != 1) {
            return List.of();
        }
        return Key.requestMethods(mad.method()).stream()
                .flatMap(method -> Stream.ofNullable(sender(segment, method)))
                .toList();
    }

    private @Nullable Sender senderAnsweredBy(Received packet) {
        return sender(packet, packet.mad().method().code() ^ Packets.RESPONSE_BIT);
    }

    private @Nullable Sender sender(Received packet, int method) {
        Key key = Key.sent(packet.mad(), method, packet.source());
        Sender exact = senders.get(key);
        return exact != null ? exact : senders.get(key.withAnyPeer());
    }

    private static Received withGoodStatus(Received packet) throws Violation {
        if (packet.mad().get(Header.RMPP_STATUS) != 0) {
            throw badStatus(packet.mad());
        }
        return packet;
    }

    private static Violation badStatus(Mad packet) {
        return new Violation(
                Fault.BAD_STATUS,
                "the peer sent status " + packet.get(Header.RMPP_STATUS) + " in type " + Packets.type(packet));
    }
}
