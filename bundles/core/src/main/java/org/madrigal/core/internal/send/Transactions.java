package org.madrigal.core.internal.send;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.core.internal.device.DeviceContext;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.stats.Counter;
import org.madrigal.core.internal.stats.Drop;
import org.madrigal.wire.Mad;

/** Starts the sends of a device's clients, and finds the send that a response belongs to. */
public final class Transactions {

    private final SendPath path;
    private final Redirectors redirectors;
    private final Clients clients;
    private final TransactionTable table;
    private final Map<DevicePort, Windows> windows = new HashMap<>();

    public Transactions(DeviceContext device, SendPath path, Redirectors redirectors, Clients clients) {

        this.path = path;
        this.redirectors = redirectors;
        this.clients = clients;
        table = new TransactionTable(device.loop());
    }

    public void start(Transaction transaction, Qp qp) {
        qp.counters().count(Counter.SENDS_POSTED);
        var redirects = new RedirectState(redirectors, qp.port(), transaction.request());
        var send = new RetryingSend(transaction, qp, table, path, redirects);
        transaction.startedAs(send);
        send.start(windowsOf(qp.port()));
    }

    /** Whether a request or a client would take this response. */
    public boolean isWanted(Qp qp, Mad response) {
        return find(qp, response) != null || (!isCancelled(qp, response) && unmatchedListener(qp, response) != null);
    }

    public void onResponse(Qp qp, Received response) {
        RetryingSend request = find(qp, response.mad());
        if (request != null) {
            request.onResponse(response);
            return;
        }
        Clients.UnmatchedListener client = unmatchedListener(qp, response.mad());
        if (isCancelled(qp, response.mad())) {
            qp.counters().drop(Drop.CANCELLED_RESPONSE);
        } else if (client == null) {
            qp.counters().drop(Drop.UNMATCHED_RESPONSE);
        } else if (!client.offerUnmatched(response)) {
            qp.counters().drop(Drop.CLIENT_QUEUE_FULL);
        }
    }

    /** A further segment of an RMPP response has come. */
    public void onResponseGrew(Qp qp, Mad segment) {
        Optional.ofNullable(find(qp, segment)).ifPresent(RetryingSend::onResponseGrew);
    }

    /** An RMPP response will never be whole. */
    public void onResponseAbandoned(Qp qp, Mad segment, IOException cause) {
        Optional.ofNullable(find(qp, segment)).ifPresent(request -> request.onResponseAbandoned(cause));
    }

    /** A driver that times requests itself has given this one up. */
    public void onUnanswered(DevicePort port, Mad request) {
        RetryingSend send = table.get(TransactionIds.sequence(request.transactionId()));
        if (send != null && !request.isResponse() && send.awaits(port, request)) {
            send.onUnanswered();
        }
    }

    public void cancel(Owner owner) {
        end(send -> send.transaction().owner().equals(owner), Transaction::ownerStopped);
    }

    public void flush(Qp qp, String cause) {
        end(send -> send.qp().equals(qp), transaction -> transaction.flush(cause));
    }

    public void flushAll(String cause) {
        end(send -> true, transaction -> transaction.flush(cause));
    }

    private Windows windowsOf(DevicePort port) {
        Windows known = windows.get(port);
        return known != null ? known : windows.computeIfAbsent(port, Windows::new);
    }

    /** As in Linux, the attribute, the method and the responder are not compared. */
    private @Nullable RetryingSend find(Qp qp, Mad response) {
        if (isUntracked(qp, response) || !response.isResponse()) {
            return null;
        }
        RetryingSend request = table.get(TransactionIds.sequence(response.transactionId()));
        return request != null && request.awaits(qp.port(), response) ? request : null;
    }

    private void end(Predicate<RetryingSend> which, Consumer<Transaction> how) {
        Transaction.endAll(
                table.all().stream()
                        .filter(which)
                        .map(RetryingSend::transaction)
                        .toList(),
                how);
    }

    private boolean isCancelled(Qp qp, Mad response) {
        return !isUntracked(qp, response) && table.mayBeRevoked(TransactionIds.sequence(response.transactionId()));
    }

    private Clients.@Nullable UnmatchedListener unmatchedListener(Qp qp, Mad response) {
        Clients.UnmatchedListener client =
                keepsUpperBits(qp) ? clients.find(TransactionIds.client(response.transactionId())) : null;
        return client != null && client.wantsUnmatched(qp.port()) ? client : null;
    }

    private static boolean isUntracked(Qp qp, Mad response) {
        return keepsUpperBits(qp) && TransactionIds.isUntracked(response.transactionId());
    }

    private static boolean keepsUpperBits(Qp qp) {
        return !qp.offloads(DriverQueuePair.Offload.RESPONSE_MATCHING);
    }
}
