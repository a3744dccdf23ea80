package org.madrigal.core.internal.port;

import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.core.internal.stats.Counters;
import org.madrigal.core.internal.stats.Drop;
import org.madrigal.core.internal.whiteboard.Owner;
import org.madrigal.wire.Mad;

/** The outstanding sends of a device, and which of them a response belongs to. */
final class Transactions {
    private final Clients clients;
    private final Cancellations cancellations;
    private final Sequences bySequence;

    Transactions(ManagedPort managed) {
        clients = managed.clients;
        cancellations = new Cancellations(managed.loop::nanoTime);
        // Peers remember the IDs of an earlier run, so each run starts somewhere else.
        bySequence = new Sequences(new SplittableRandom(managed.loop.nanoTime()).nextInt());
    }

    /** Gives the send a sequence number that no other has. */
    int add(Transaction transaction) {
        return bySequence.add(transaction);
    }

    void remove(int sequence) {
        bySequence.remove(sequence);
    }

    /** Removes it, and sees to it that a response to it reaches nobody. */
    void revoke(int sequence) {
        remove(sequence);
        cancellations.remember(sequence);
    }

    /** The request that awaits this response. As in Linux, attribute, method and responder are not compared. */
    @Nullable
    Transaction find(Qp qp, Mad response) {
        long id = response.transactionId();
        if (keepsUpperBits(qp) && TransactionIds.isUntracked(id)) {
            return null;
        }
        Transaction request = bySequence.get(TransactionIds.sequence(id));
        return request != null && request.awaits(qp.port, response) ? request : null;
    }

    boolean isWanted(Qp qp, Mad response) {
        return find(qp, response) != null || (!isCancelled(qp, response) && unmatchedListener(qp, response) != null);
    }

    void onResponse(Qp qp, Received response) {
        Transaction request = find(qp, response.mad());
        if (request != null) {
            request.onResponse(response);
            return;
        }
        Counters counters = qp.port.counters;
        Client client = unmatchedListener(qp, response.mad());
        if (isCancelled(qp, response.mad())) {
            counters.drop(Drop.CANCELLED_RESPONSE);
        } else if (client == null) {
            counters.drop(Drop.UNMATCHED_RESPONSE);
        } else if (!client.offerUnmatched(response)) {
            counters.drop(Drop.CLIENT_QUEUE_FULL);
        }
    }

    void onUnanswered(Port port, Mad request) {
        Transaction transaction = bySequence.get(TransactionIds.sequence(request.transactionId()));
        if (transaction != null && !request.isResponse() && transaction.awaits(port, request)) {
            transaction.onUnanswered();
        }
    }

    void cancel(Owner owner) {
        end(transaction -> transaction.owner().equals(owner), Transaction::ownerStopped);
    }

    void flush(Qp qp, String cause) {
        end(transaction -> transaction.isOn(qp), transaction -> transaction.flush(cause));
    }

    void flushAll(String cause) {
        end(transaction -> true, transaction -> transaction.flush(cause));
    }

    private void end(Predicate<Transaction> which, Consumer<Transaction> how) {
        Transaction.endAll(bySequence.all().stream().filter(which).toList(), how);
    }

    private boolean isCancelled(Qp qp, Mad response) {
        long id = response.transactionId();
        return !(keepsUpperBits(qp) && TransactionIds.isUntracked(id))
                && cancellations.mayHold(TransactionIds.sequence(id));
    }

    private @Nullable Client unmatchedListener(Qp qp, Mad response) {
        Client client = keepsUpperBits(qp) ? clients.find(TransactionIds.client(response.transactionId())) : null;
        return client != null && client.wantsUnmatched(qp.port) ? client : null;
    }

    private static boolean keepsUpperBits(Qp qp) {
        return !qp.offloads(DriverQueuePair.Offload.RESPONSE_MATCHING);
    }
}
