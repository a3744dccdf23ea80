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
     * Roughly the memory of an outstanding send, apart from its MAD. With this charge the default budget runs out
     * before the bundle's backlog, so a flooding program is dropped before other programs' sends are refused.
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

    /** The key that must be unique among outstanding sends. {@code peer} is null for a request. */
    private record Transfer(
            int classId, long transactionId, @Nullable Address peer) {}

    private record Pending(Transfer transfer, ByteBuffer timeoutNotice, int bytes) {}

    /**
     * @param id the agent's ID as the program sees it
     * @param number unique in the gateway, and the upper half of the transaction IDs that the program sees
     */
    ProgramAgent(MadPort port, Registration registration, int id, int number, Connection messages)
            throws ErrnoException {
        this.id = id;
        this.number = number;
        this.registration = registration;
        this.messages = messages;
        try {
            client = port.nonBlocking().register(QpType.of(registration.madClass()), this::completed);
        } catch (IllegalStateException tooManyClients) {
            throw new ErrnoException(Errno.ENOMEM, String.valueOf(tooManyClients.getMessage()));
        }
    }

    void claim(MadPort port, Claims claims, String program) throws ErrnoException {
        if (client.limits().isEmpty()) {
            throw new ErrnoException(
                    Errno.EPROTONOSUPPORT, "the port has no queue pair for " + registration.madClass());
        }
        withdraw = claims.claim(
                port, registration, program + " #" + number, request -> deliver(request.mad(), request.source()));
    }

    void send(UserMad written) throws ErrnoException {
        Request<Received> request = written.toRequest();
        Mad mad = request.mad();
        Address destination = request.destination().orElseThrow();
        Transfer transfer = transferOf(mad, destination);
        if (mad.isRmpp() && !registration.usesRmpp()) {
            throw new ErrnoException(Errno.EINVAL, "an RMPP message needs an agent with RMPP version 1");
        }
        if (sends.size() >= SEND_LIMIT) {
            throw new ErrnoException(Errno.ENOMEM, "the agent has " + SEND_LIMIT + " sends outstanding");
        }
        if (isExclusive(request) && !transfers.add(transfer)) {
            throw new ErrnoException(Errno.EINVAL, "a send with this transaction ID is outstanding");
        }
        long send = ++lastSend;
        int bytes = mad.length() + SEND_OVERHEAD;
        sends.put(send, new Pending(transfer, written.timedOut(transfer.transactionId()), bytes));
        messages.hold(bytes);

        // The core would refuse LID 0, but Linux accepts the send and lets it time out.
        if (destination.lid().equals(Lid.UNASSIGNED) && destination.grh() == null) {
            undeliverable(request, finish(send, request));
            return;
        }
        Optional<MadException> refusal =
                client.post(List.of(new MadClient.Send(send, request))).refusal();
        if (refusal.isPresent()) {
            finish(send, request);
            throw new ErrnoException(
                    refusal.get().reason() == MadException.Reason.REFUSED ? Errno.EINVAL : Errno.EIO,
                    String.valueOf(refusal.get().getMessage()));
        }
    }

    /** The program has gone on, so a refusal can reach it only as a timeout. */
    void post(UserMad written) {
        try {
            send(written);
        } catch (ErrnoException refusal) {
            LOG.debug("A send of agent #{} was refused: {}", number, refusal.why());
            messages.write(written.timedOut(ownId(written.transactionId())));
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
                : new Transfer(classId, ownId(mad.transactionId()), null);
    }

    private long ownId(long transactionId) {
        return (long) number << 32 | (transactionId & 0xFFFF_FFFFL);
    }

    /**
     * Whether a second send with the same key is refused. Other sends end at a moment that a program cannot observe.
     */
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

    /** Reports a failed send as a timeout, the only failure that umad can report. */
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

    /**
     * An agent without RMPP gets only the first packet. Its buffer holds no more, so a longer message would block it.
     */
    private void deliver(Mad mad, Address source) {
        messages.write(UserMad.received(id, registration.usesRmpp() ? mad : mad.toPacket(), source));
    }
}
