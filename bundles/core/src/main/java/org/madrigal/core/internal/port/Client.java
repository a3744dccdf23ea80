package org.madrigal.core.internal.port;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Completion;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadException;
import org.madrigal.api.QpLimits;
import org.madrigal.api.QpType;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.send.Clients;
import org.madrigal.core.internal.send.Transaction;
import org.madrigal.runtime.internal.hosting.Quota;

/** A registered client: its sends by their own ids. Any thread may use it. */
final class Client implements MadClient, Clients.UnmatchedListener {
    static final int UNMATCHED_QUEUE_LIMIT = 4096;

    private final ManagedPort managed;
    private final PortView view;
    private final int number;
    private final QpType type;
    private final Consumer<Completion> completions;
    private final Map<Long, Transaction> outstanding = new ConcurrentHashMap<>();
    private final Quota unmatchedQueued = new Quota(UNMATCHED_QUEUE_LIMIT);
    private final Runnable cleanUp = this::close;
    private volatile @Nullable Consumer<Received> unmatched;
    private boolean closed;

    Client(ManagedPort managed, PortView view, int number, QpType type, Consumer<Completion> completions) {
        this.managed = managed;
        this.view = view;
        this.number = number;
        this.type = type;
        this.completions = completions;
    }

    void closeWithOwner() {
        view.owner().onClose(cleanUp);
    }

    @Override
    public Optional<QpLimits> limits() {
        return queuePair().map(Qp::limits);
    }

    @Override
    public synchronized Posted post(List<Send> chain) {
        int count = 0;
        for (Send send : chain) {
            MadException refusal = admit(send);
            if (refusal != null) {
                return new Posted(count, Optional.of(refusal));
            }
            var transaction =
                    new Transaction(view.owner(), view.callbacks(), number, send.id(), send.request(), this::completed);
            outstanding.put(send.id(), transaction);
            view.start(transaction);
            count++;
        }
        return new Posted(count, Optional.empty());
    }

    @Override
    public synchronized boolean cancel(long id) {
        Optional.ofNullable(outstanding.get(id)).ifPresent(Transaction::keepOffTheWire);
        return withSend(id, Transaction::cancel);
    }

    @Override
    public boolean reschedule(long id, Duration timeout) {
        if (timeout.isZero() || timeout.isNegative()) {
            throw new IllegalArgumentException("a new timeout must be above zero, not " + timeout);
        }
        long nanos = timeout.toNanos();
        return withSend(id, transaction -> transaction.reschedule(nanos));
    }

    @Override
    public void receiveUnmatched(Consumer<Received> responses) {
        Qp qp = queuePair()
                .orElseThrow(() -> new IllegalStateException(
                        view.port() == null ? managed.whyDown() : view.uri() + " has no " + type + " queue pair"));
        if (qp.offloads(DriverQueuePair.Offload.RESPONSE_MATCHING)) {
            throw new UnsupportedOperationException(
                    "on " + view.uri() + ", responses that match no send are dropped beneath the driver");
        }
        unmatched = responses;
    }

    @Override
    public synchronized void close() {
        closed = true;
        unmatched = null;
        view.owner().forget(cleanUp);
        managed.clients().remove(number, this);
        List<Transaction> sends = List.copyOf(outstanding.values());
        managed.loop().execute(() -> Transaction.endAll(sends, Transaction::clientClosed));
    }

    @Override
    public boolean wantsUnmatched(DevicePort port) {
        return unmatched != null && port.equals(view.port());
    }

    @Override
    public boolean offerUnmatched(Received response) {
        if (!unmatchedQueued.take(response.length())) {
            return false;
        }
        view.callbacks().execute(() -> {
            unmatchedQueued.give(response.length());
            Optional.ofNullable(unmatched).ifPresent(listener -> listener.accept(response));
        });
        return true;
    }

    private @Nullable MadException admit(Send send) {
        Request<?> request = send.request();
        if (closed) {
            return PortView.refusal(request, "the client is closed");
        }
        if (QpType.of(request.mad().madClass()) != type) {
            return PortView.refusal(request, "the client is registered for " + type);
        }
        if (outstanding.containsKey(send.id())) {
            return PortView.refusal(request, "id " + send.id() + " is still outstanding");
        }
        return view.admit(request);
    }

    private void completed(Completion completion) {
        outstanding.remove(completion.id());
        completions.accept(completion);
    }

    /** Under the lock of {@link #post}, so that the action cannot reach the loop before the send does. */
    private synchronized boolean withSend(long id, Consumer<Transaction> action) {
        Transaction transaction = outstanding.get(id);
        if (transaction != null) {
            managed.loop().execute(() -> action.accept(transaction));
        }
        return transaction != null;
    }

    private Optional<Qp> queuePair() {
        return Optional.ofNullable(view.port()).map(port -> port.queuePair(type == QpType.SMI ? 0 : 1));
    }
}
