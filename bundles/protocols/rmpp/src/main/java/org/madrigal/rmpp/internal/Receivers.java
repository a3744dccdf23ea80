package org.madrigal.rmpp.internal;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.madrigal.api.Received;
import org.madrigal.api.internal.protocol.Segmentation.Link;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;

/** The messages that one queue pair is receiving, and those that it has just received. */
final class Receivers {
    final Link link;
    final Budget budget;
    final EvictingSet<Receiver> opening;
    final EvictingSet<Receiver> finished;

    private final Map<Key, Receiver> byKey = new HashMap<>();

    Receivers(Link link, Budget budget) {
        this.link = link;
        this.budget = budget;
        opening = new EvictingSet<>(
                budget.opening,
                oldest -> oldest.giveUp(new Violation(Fault.NO_RESOURCES, "too many transfers are starting")));
        finished = new EvictingSet<>(budget.finished, Receiver::free);
    }

    void onData(Received segment) throws Violation {
        Key key = Key.of(segment.mad(), segment.source());
        Receiver receiver = byKey.get(key);
        if (segment.mad().get(Header.RMPP_FIRST) != 0 && (receiver == null || !receiver.startedWith(segment))) {
            // Another message under the same key: what came of the earlier one must not be mixed into it.
            if (receiver != null) {
                receiver.free();
            }
            open(key, segment);
        } else if (receiver != null) {
            receiver.onData(segment);
        } else {
            link.dropped("rmpp-unknown-transfer");
        }
    }

    /** Takes the ACK of segment 0, by which a requester asks for the response. Says whether its request is known. */
    boolean onDirectionSwitch(Received ack, long windowLast) {
        Optional<Receiver> request = of(ack);
        request.ifPresent(receiver -> receiver.grantResponseWindow(windowLast));
        return request.isPresent();
    }

    /** How many segments of a response may go before its first ACK. */
    long firstWindow(Mad response, Address destination) {
        Key key = Key.of(response, destination);
        return Key.requestMethods(response.method()).stream()
                .map(method -> byKey.get(key.withMethod(method)))
                .filter(Objects::nonNull)
                .mapToLong(Receiver::responseWindow)
                .findAny()
                .orElse(1);
    }

    /** Ends the transfer that a packet travels with, and says whether there was one. */
    boolean abandon(Received packet, IOException cause) {
        Optional<Receiver> transfer = of(packet);
        transfer.ifPresent(receiver -> receiver.abandon(cause));
        return transfer.isPresent();
    }

    /** The receiver of the transfer that a packet travels with. */
    Optional<Receiver> of(Received packet) {
        return Optional.ofNullable(byKey.get(Key.of(packet.mad(), packet.source())));
    }

    boolean isEmpty() {
        return byKey.isEmpty();
    }

    void forget(Key key, Receiver receiver) {
        byKey.remove(key, receiver);
        opening.remove(receiver);
        finished.remove(receiver);
    }

    void close() {
        for (Receiver receiver : List.copyOf(byKey.values())) {
            receiver.giveUp(new Violation(Fault.UNSPECIFIED, "RMPP has stopped"));
            receiver.free();
        }
    }

    private void open(Key key, Received first) throws Violation {
        if (!link.isWanted(first)) {
            link.dropped("rmpp-unwanted");
            link.transmit(refusalOf(first.mad()), first.source(), failure -> {});
            return;
        }
        var receiver = new Receiver(this, key, first);
        byKey.put(key, receiver);
        receiver.start();
    }

    /** An unclaimed Get or Set gets the status that it would get without RMPP, which says more than an ABORT can. */
    private static Mad refusalOf(Mad unwanted) {
        return unwanted.method().equals(Method.GET) || unwanted.method().equals(Method.SET)
                ? unwanted.response().status(Status.UNSUPPORTED_ATTRIBUTE).build()
                : Packets.refusal(unwanted, Fault.UNSPECIFIED);
    }
}
