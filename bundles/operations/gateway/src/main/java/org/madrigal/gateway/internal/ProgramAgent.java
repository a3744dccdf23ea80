package org.madrigal.gateway.internal;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Completion;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.QpType;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One registration of a program. The gateway's thread calls it, and the event loop brings it messages. */
final class ProgramAgent {
    static final int SEND_LIMIT = 16_384;

    /**
     * Roughly what the gateway and the core keep beside an outstanding MAD. With it the default budget ends before the
     * bundle's backlog does, so the program that floods is dropped before the others are refused.
     */
    private static final int SEND_OVERHEAD = 1024;

    private static final Logger LOG = LoggerFactory.getLogger(ProgramAgent.class);

    private final int id;
    private final int number;
    private final Registration registration;
    private final Connection messages;
    private final MadClient client;
    private final Map<Long, Pending> sends = new ConcurrentHashMap<>();
    private final Set<Transfer> transfers = ConcurrentHashMap.newKeySet();
    private Runnable withdraw = () -> {};
    private long lastSend;

    /** What no two outstanding sends may share. A request's peer does not count. */
    private record Transfer(
            int classId, long transactionId, @Nullable Address peer) {}

    private record Pending(Transfer transfer, ByteBuffer timeoutNotice, int bytes) {}

    /**
     * @param id what the program calls it
     * @param number unique in the gateway, and the upper half of the transaction IDs that the program sees
     */
    ProgramAgent(MadPort port, Registration registration, int id, int number, Connection messages) throws Refusal {
        this.id = id;
        this.number = number;
        this.registration = registration;
        this.messages = messages;
        try {
            client = port.nonBlocking().register(QpType.of(registration.madClass()), this::completed);
        } catch (IllegalStateException tooManyClients) {
            throw new Refusal(Errno.ENOMEM, String.valueOf(tooManyClients.getMessage()));
        }
    }

    void claim(MadPort port, Claims claims, String program) throws Refusal {
        if (client.limits().isEmpty()) {
            throw new Refusal(Errno.EPROTONOSUPPORT, "the port has no queue pair for " + registration.madClass());
        }
        withdraw = claims.claim(
                port, registration, program + " #" + number, request -> deliver(request.mad(), request.source()));
    }

    void send(UserMad written) throws Refusal {
        Request<Received> request = written.toRequest();
        Mad mad = request.mad();
        Address destination = request.destination().orElseThrow();
        Transfer transfer = transferOf(mad, destination);
        if (mad.isRmpp() && !registration.usesRmpp()) {
            throw new Refusal(Errno.EINVAL, "an RMPP message needs an agent with RMPP version 1");
        }
        if (sends.size() >= SEND_LIMIT) {
            throw new Refusal(Errno.ENOMEM, "the agent has " + SEND_LIMIT + " sends outstanding");
        }
        if (isExclusive(request) && !transfers.add(transfer)) {
            throw new Refusal(Errno.EINVAL, "a send with this transaction ID is outstanding");
        }
        long send = ++lastSend;
        int bytes = mad.length() + SEND_OVERHEAD;
        sends.put(send, new Pending(transfer, written.timedOut(transfer.transactionId()), bytes));
        messages.hold(bytes);

        // The core refuses what Linux sends and never hears of again.
        if (destination.lid().equals(Lid.UNASSIGNED) && destination.grh() == null) {
            undeliverable(request, finish(send, request));
            return;
        }
        Optional<MadException> refusal =
                client.post(List.of(new MadClient.Send(send, request))).refusal();
        if (refusal.isPresent()) {
            finish(send, request);
            throw new Refusal(
                    refusal.get().reason() == MadException.Reason.REFUSED ? Errno.EINVAL : Errno.EIO,
                    String.valueOf(refusal.get().getMessage()));
        }
    }

    void close() {
        withdraw.run();
        client.close();
    }

    private Transfer transferOf(Mad mad, Address destination) {
        int classId = mad.madClass().id();
        return mad.isResponse()
                ? new Transfer(classId, mad.transactionId(), destination)
                : new Transfer(classId, (long) number << 32 | (mad.transactionId() & 0xFFFF_FFFFL), null);
    }

    /** Any other send is over as soon as it has left, which a program cannot wait for. */
    private static boolean isExclusive(Request<?> request) {
        return awaitsResponse(request) || request.mad().isRmpp();
    }

    private static boolean awaitsResponse(Request<?> request) {
        return !request.mad().isResponse() && !request.timeout().isZero();
    }

    private void completed(Completion ending) {
        Pending send = finish(ending.id(), ending.request());
        switch (ending.outcome()) {
            case ANSWERED -> {
                Received response = ending.response().orElseThrow();
                long transactionId = send.transfer().transactionId();
                deliver(response.mad().with(Header.TRANSACTION_ID, transactionId), response.source());
            }
            case TIMED_OUT -> messages.write(send.timeoutNotice());
            case FAILED -> {
                LOG.debug(
                        "A send of agent #{} failed: {}",
                        number,
                        ending.failure().orElseThrow().getMessage());
                undeliverable(ending.request(), send);
            }
            case SENT, CANCELLED, FLUSHED -> {}
        }
    }

    /** A timeout is the only failure that a program can be told of. */
    private void undeliverable(Request<?> request, Pending send) {
        if (awaitsResponse(request)) {
            messages.write(send.timeoutNotice());
        }
    }

    private Pending finish(long id, Request<?> request) {
        Pending send = Objects.requireNonNull(sends.remove(id));
        if (isExclusive(request)) {
            transfers.remove(send.transfer());
        }
        messages.hold(-send.bytes());
        return send;
    }

    /** An agent without RMPP has no room for more than a packet, and would never get past a longer message. */
    private void deliver(Mad mad, Address source) {
        messages.write(UserMad.received(id, registration.usesRmpp() ? mad : mad.toPacket(), source));
    }
}
