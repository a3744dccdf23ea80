package org.madrigal.core.internal.send;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Completion;
import org.madrigal.api.Completion.Outcome;
import org.madrigal.api.MadException;
import org.madrigal.api.MadException.Reason;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.core.internal.hosting.Owner;

/** One send of a client, from its admission to its one completion. {@link RetryingSend} does what lies between. */
public final class Transaction {
    private final Owner owner;
    private final Executor callbacks;
    private final int client;
    private final long id;
    private final Request<?> request;
    private final Consumer<Completion> sink;
    private @Nullable RetryingSend send;
    private volatile boolean cancelling;
    private boolean done;

    /** Made on the caller's thread, once the owner has admitted the request. The sink is called through the executor. */
    public Transaction(
            Owner owner, Executor callbacks, int client, long id, Request<?> request, Consumer<Completion> sink) {
        this.owner = owner;
        this.callbacks = callbacks;
        this.client = client;
        this.id = id;
        this.request = request;
        this.sink = sink;
    }

    /** Whether the request awaits a response. */
    public static boolean isTracked(Request<?> request) {
        return !request.timeout().isZero() && !request.mad().isResponse();
    }

    /** Marks all of them first, since one that ends frees a place in a window and would put the next on the wire. */
    public static void endAll(List<Transaction> transactions, Consumer<Transaction> how) {
        transactions.forEach(Transaction::keepOffTheWire);
        transactions.forEach(how);
    }

    /** Stops further sends at once, before the event loop gets to end the transaction. Any thread may call this. */
    public void keepOffTheWire() {
        cancelling = true;
    }

    public Request<?> request() {
        return request;
    }

    public boolean isDone() {
        return done;
    }

    public void reschedule(long timeoutNanos) {
        if (!done && send != null) {
            send.reschedule(timeoutNanos);
        }
    }

    public void fail(String detail, @Nullable Throwable cause) {
        endBadly(Outcome.FAILED, Reason.FAILED, detail, cause);
    }

    public void cancel() {
        endBadly(Outcome.CANCELLED, Reason.CANCELLED, "cancelled", null);
    }

    public void ownerStopped() {
        endBadly(Outcome.CANCELLED, Reason.CANCELLED, owner + " has stopped", null);
    }

    public void clientClosed() {
        if (owner.isClosed()) {
            ownerStopped();
        } else {
            endBadly(Outcome.FLUSHED, Reason.CANCELLED, "its client was closed", null);
        }
    }

    public void flush(String cause) {
        endBadly(Outcome.FLUSHED, Reason.PORT_DOWN, cause, null);
    }

    Owner owner() {
        return owner;
    }

    int client() {
        return client;
    }

    boolean maySend() {
        return !done && !cancelling;
    }

    void startedAs(RetryingSend started) {
        send = started;
    }

    void sent() {
        end(Outcome.SENT, null, null);
    }

    void answered(Received response) {
        end(Outcome.ANSWERED, response, null);
    }

    void timedOut(String detail) {
        endBadly(Outcome.TIMED_OUT, Reason.TIMED_OUT, detail, null);
    }

    private void endBadly(Outcome outcome, Reason reason, String detail, @Nullable Throwable cause) {
        if (!done) {
            end(outcome, null, new MadException(request, reason, detail, cause));
        }
    }

    /** The owner's place is given back only as its code is called, which bounds its queue of completions too. */
    private void end(Outcome outcome, @Nullable Received response, @Nullable MadException failure) {
        if (done) {
            return;
        }
        done = true;
        var completion = new SendCompletion(
                id,
                request,
                outcome,
                send == null ? 0 : send.unanswered(),
                Optional.ofNullable(response),
                Optional.ofNullable(failure));
        callbacks.execute(() -> {
            owner.release();
            sink.accept(completion);
        });
        if (send != null) {
            send.qp().counters().count(completion.counter());
            send.end(outcome == Outcome.CANCELLED || outcome == Outcome.FLUSHED);
        }
    }
}
