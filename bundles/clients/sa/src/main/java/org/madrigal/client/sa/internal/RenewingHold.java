package org.madrigal.client.sa.internal;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.client.sa.Hold;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Method;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.SaStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one membership, service or subscription in force. Its state belongs to the client's loop.
 *
 * <p>Where the SA keeps one record for several holds, they all renew that of the newest hold that has been granted.
 */
final class RenewingHold<A extends Attribute<A>> implements Hold<A> {
    private static final Logger LOG = LoggerFactory.getLogger(RenewingHold.class);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(16);
    private static final int RENEWALS_PER_LEASE = 3;

    private final HoldTable all;
    private final EventLoop loop;
    private final Executor workers;
    private final MadPort port;
    private final PortId portId;
    private final HoldKind<A> kind;
    private final Runnable onRestored;
    private final CompletableFuture<A> granted = new CompletableFuture<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile @Nullable A current;

    /** The claim that the SA may have recorded. A Set that got no response may still have arrived. */
    private @Nullable Query<A> claimed;

    private Runnable cancelTimer = () -> {};
    private Duration retry = FIRST_RETRY;
    private boolean everGranted;
    private boolean interrupted;
    private boolean queued;
    private boolean ending;

    /** @param onRestored runs when the hold is in force again after a gap */
    RenewingHold(HoldTable all, EventLoop loop, Executor workers, MadPort port, HoldKind<A> kind, Runnable onRestored) {
        this.all = all;
        this.loop = loop;
        this.workers = workers;
        this.port = port;
        portId = PortId.of(port);
        this.kind = kind;
        this.onRestored = onRestored;
    }

    @Override
    public CompletableFuture<A> granted() {
        return forCaller(granted);
    }

    @Override
    public Optional<A> current() {
        return Optional.ofNullable(current);
    }

    @Override
    public CompletableFuture<Void> release() {
        close();
        return forCaller(ended);
    }

    @Override
    public void close() {
        loop.execute(this::end);
    }

    RenewingHold<A> atEnd(Runnable cleanUp) {
        var unused = ended.whenComplete((none, failure) -> cleanUp.run());
        return this;
    }

    /** Adds this hold to a set, and removes it when it ends. */
    RenewingHold<A> keptIn(Set<RenewingHold<?>> holds) {
        holds.add(this);
        return atEnd(() -> holds.remove(this));
    }

    PortId portId() {
        return portId;
    }

    Object subject() {
        return kind.subject();
    }

    /** Renews the hold now, since the SA may have lost its record. */
    void restore() {
        current = null;
        interrupted = everGranted;
        retry = FIRST_RETRY;
        renew();
    }

    void renew() {
        cancelTimer.run();
        if (!queued && !ending) {
            queued = true;
            all.enqueue(this, this::claim);
        }
    }

    /** Ends the hold without a request to the SA, which can no longer be reached. */
    void abandon() {
        claimed = null;
        end();
    }

    private CompletableFuture<?> claim() {
        queued = false;
        if (ending) {
            return CompletableFuture.completedFuture(null);
        }
        boolean afterGap = interrupted;
        interrupted = false;
        Query<A> claim = port.local().map(kind::claim).orElseGet(kind::asked);
        Query<A> sent = newestGranted(
                        sameRecord(claim).dropWhile(other -> !equals(other)).skip(1))
                .map(newer -> newer.claimed)
                .orElse(claim);
        return all.send(port, kind, Requests.one(Method.SET, sent))
                .whenCompleteAsync(
                        (record, failure) -> {
                            if (failure == null) {
                                claimed = claim;
                                accepted(record, afterGap);
                                sameRecord(claim)
                                        .filter(other -> other.current != null)
                                        .forEach(other -> other.current = record);
                            } else if (isRefusal(failure) && !everGranted) {
                                granted.completeExceptionally(failure);
                                end();
                            } else {
                                if (SaTransaction.foundNoSa(failure)) {
                                    claimed = claim;
                                }
                                tryAgain(failure);
                            }
                        },
                        loop);
    }

    private void accepted(A record, boolean afterGap) {
        if (ending) {
            return;
        }
        current = record;
        everGranted = true;
        retry = FIRST_RETRY;
        granted.complete(record);
        if (afterGap) {
            if (all.mayLog()) {
                LOG.info("{} on {} is in force again", kind.asked(), port.uri());
            }
            onRestored.run();
        }
        Duration check = all.checkInterval();
        renewIn(kind.lease(record)
                .map(lease -> shorter(lease.dividedBy(RENEWALS_PER_LEASE), check))
                .orElse(check));
    }

    private void tryAgain(Throwable failure) {
        if (ending) {
            return;
        }
        if (retry.equals(FIRST_RETRY) && all.mayLog()) {
            LOG.warn("Not in force on {}, and will be tried again: {}", port.uri(), failure.getMessage());
        }
        current = null;
        interrupted = everGranted;
        renewIn(retry);
        retry = shorter(retry.multipliedBy(2), LONGEST_RETRY);
    }

    private void renewIn(Duration delay) {
        cancelTimer.run();
        cancelTimer = loop.schedule(delay.toNanos(), this::renew)::cancel;
    }

    private void end() {
        if (!ending) {
            ending = true;
            current = null;
            cancelTimer.run();
            granted.cancel(false);
            all.enqueue(this, this::withdraw);
        }
    }

    private CompletableFuture<?> withdraw() {
        Optional<Query<A>> own = Optional.ofNullable(claimed);
        claimed = null;
        List<RenewingHold<A>> others =
                all.sameSubject(this).filter(other -> other.claimed != null).toList();
        List<Query<A>> needed = others.stream()
                .flatMap(other -> Stream.ofNullable(other.claimed))
                .toList();
        Optional<Request<A>> withdrawal = own.flatMap(claim -> kind.withdrawal(claim, needed));
        // The renewals queue behind this step, so they reach the SA after the withdrawal.
        own.flatMap(claim -> newestGranted(sameRecord(claim))).ifPresent(RenewingHold::renew);
        if (withdrawal.isPresent()) {
            // The SA may delete more than was asked, as when a group's last full member leaves.
            others.forEach(RenewingHold::renew);
        }
        return withdrawal
                .map(request -> all.send(port, kind, request))
                .orElseGet(() -> CompletableFuture.completedFuture(null))
                .whenCompleteAsync(
                        (record, failure) -> {
                            // These statuses mean that the SA no longer has the record, as after a retry or a failover.
                            if (failure == null
                                    || Requests.failedWith(failure, SaStatus.INVALID_REQUEST)
                                    || Requests.failedWith(failure, SaStatus.NO_RECORDS)) {
                                ended.complete(null);
                            } else {
                                if (all.mayLog()) {
                                    LOG.warn("Could not release on {}: {}", port.uri(), failure.getMessage());
                                }
                                ended.completeExceptionally(failure);
                            }
                        },
                        loop);
    }

    /** This hold, and those whose record at the SA a Set of this claim replaces, oldest first. */
    private Stream<RenewingHold<A>> sameRecord(Query<A> claim) {
        return all.sameSubject(this)
                .filter(other -> equals(other) || (other.claimed != null && kind.replaces(claim, other.claimed)));
    }

    private Optional<RenewingHold<A>> newestGranted(Stream<RenewingHold<A>> oldestFirst) {
        return oldestFirst.filter(hold -> hold.everGranted && !hold.ending).reduce((older, newer) -> newer);
    }

    /** A copy of the future for the caller, whose continuations run off the loop's thread. */
    private <T> CompletableFuture<T> forCaller(CompletableFuture<T> inner) {
        var outer = new CompletableFuture<T>();
        Futures.relay(inner, outer, inner.isDone() ? Runnable::run : workers);
        return outer;
    }

    private static boolean isRefusal(Throwable failure) {
        return !SaTransaction.foundNoSa(failure)
                && Requests.status(failure).filter(status -> !status.isBusy()).isPresent();
    }

    private static Duration shorter(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
    }
}
