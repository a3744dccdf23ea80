package org.madrigal.core.internal.port;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Completion;
import org.madrigal.api.Completion.Outcome;
import org.madrigal.api.MadException;
import org.madrigal.api.MadException.Reason;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.core.internal.stats.Counter;
import org.madrigal.core.internal.whiteboard.Owner;
import org.madrigal.wire.Mad;

/** One send of a client, from its admission to its one completion. {@link Tries} does what lies between. */
final class Transaction {
    private final PortView view;
    private final int client;
    private final long id;
    private final Request<?> request;
    private final Consumer<Completion> sink;
    private @Nullable Tries tries;
    private volatile boolean doomed;
    private boolean done;

    /** Made on the caller's thread, once {@link PortView#admit} has let the request in. */
    Transaction(PortView view, int client, long id, Request<?> request, Consumer<Completion> sink) {
        this.view = view;
        this.client = client;
        this.id = id;
        this.request = request;
        this.sink = sink;
    }

    static boolean isTracked(Request<?> request) {
        return !request.timeout().isZero() && !request.mad().isResponse();
    }

    /** All are doomed before any ends, or the place that one frees in a window would put the next on the wire. */
    static void endAll(List<Transaction> transactions, Consumer<Transaction> how) {
        transactions.forEach(Transaction::doom);
        transactions.forEach(how);
    }

    /** Keeps it off the wire until it is ended. Any thread may call this. */
    void doom() {
        doomed = true;
    }

    void start() {
        if (done) {
            return;
        }
        Port port = view.port();
        Qp qp = port == null ? null : queuePairOn(port);
        if (view.owner.isClosed()) {
            ownerStopped();
        } else if (port == null) {
            flush(view.managed.whyDown());
        } else if (qp == null) {
            fail(
                    request.source().isPresent()
                            ? "its queue pair is closed, or is another port's"
                            : "port " + view.uri() + " has no QP" + defaultQp(),
                    null);
        } else {
            port.counters.count(Counter.SENDS_POSTED);
            tries = new Tries(this, qp, client, request);
            tries.begin();
        }
    }

    Owner owner() {
        return view.owner;
    }

    boolean isLive() {
        return !done && !doomed;
    }

    boolean isOn(Qp qp) {
        return tries != null && tries.qp.equals(qp);
    }

    boolean awaits(Port port, Mad response) {
        return tries != null && tries.awaits(port, response);
    }

    void onResponse(Received response) {
        started().onResponse(response);
    }

    void onUnanswered() {
        started().onUnanswered();
    }

    void responseGrew() {
        started().responseGrew();
    }

    void responseAbandoned(IOException cause) {
        started().responseAbandoned(cause);
    }

    void reschedule(long timeoutNanos) {
        if (!done && tries != null) {
            tries.reschedule(timeoutNanos);
        }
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

    void fail(String detail, @Nullable Throwable cause) {
        endBadly(Outcome.FAILED, Reason.FAILED, detail, cause);
    }

    void cancel() {
        endBadly(Outcome.CANCELLED, Reason.CANCELLED, "cancelled", null);
    }

    void ownerStopped() {
        endBadly(Outcome.CANCELLED, Reason.CANCELLED, view.owner + " has stopped", null);
    }

    void clientClosed() {
        if (view.owner.isClosed()) {
            ownerStopped();
        } else {
            endBadly(Outcome.FLUSHED, Reason.CANCELLED, "its client was closed", null);
        }
    }

    void flush(String cause) {
        endBadly(Outcome.FLUSHED, Reason.PORT_DOWN, cause, null);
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
        var ending = new Ending(id, request, outcome, Optional.ofNullable(response), Optional.ofNullable(failure));
        view.callBack(() -> {
            view.owner.release();
            sink.accept(ending);
        });
        if (tries != null) {
            tries.qp.port.counters.count(ending.counter());
            tries.end(outcome == Outcome.CANCELLED || outcome == Outcome.FLUSHED);
        }
    }

    private Tries started() {
        return Objects.requireNonNull(tries);
    }

    private @Nullable Qp queuePairOn(Port port) {
        if (request.source().isEmpty()) {
            return port.queuePair(defaultQp());
        }
        return request.source().get() instanceof FurtherQueuePair further
                        && further.isOpen()
                        && further.qp.port.equals(port)
                ? further.qp
                : null;
    }

    private int defaultQp() {
        return request.mad().madClass().isSmp() ? 0 : 1;
    }
}
