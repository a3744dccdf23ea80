package org.madrigal.client.sa.internal;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.sa.Hold;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Method;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.SaStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one claim in force. Its state belongs to the clock's thread. */
final class Holding<A extends Attribute<A>> implements Hold<A> {
    private static final Logger LOG = LoggerFactory.getLogger(Holding.class);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(16);
    private static final int RENEWALS_PER_LEASE = 3;

    private final Holdings all;
    private final Clock clock;
    private final MadPort port;
    private final Terms<A> terms;
    private final Runnable onRestored;
    private final CompletableFuture<A> granted = new CompletableFuture<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile @Nullable A current;

    /** What the SA may have: a Set that went unanswered may still have arrived. */
    private @Nullable Query<A> claimed;

    private Runnable cancelTimer = () -> {};
    private Duration retry = FIRST_RETRY;
    private boolean everGranted;
    private boolean interrupted;
    private boolean queued;
    private boolean ending;

    /** @param onRestored run when it is in force again after a gap */
    Holding(Holdings all, Clock clock, MadPort port, Terms<A> terms, Runnable onRestored) {
        this.all = all;
        this.clock = clock;
        this.port = port;
        this.terms = terms;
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
        clock.execute(this::end);
    }

    Holding<A> atEnd(Runnable cleanUp) {
        var unused = ended.whenComplete((none, failure) -> cleanUp.run());
        return this;
    }

    /** Is in the set until it ends. */
    Holding<A> keptIn(Set<Holding<?>> holds) {
        holds.add(this);
        return atEnd(() -> holds.remove(this));
    }

    MadPort port() {
        return port;
    }

    Object subject() {
        return terms.subject();
    }

    /** The SA may have forgotten it. */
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
            all.inTurn(this, this::claim);
        }
    }

    /** Ends it with no word to the SA, which can no longer be reached. */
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
        Query<A> claim = port.local().map(terms::claim).orElseGet(terms::asked);
        return all.send(port, Requests.one(Method.SET, claim))
                .whenCompleteAsync(
                        (record, failure) -> {
                            if (failure == null) {
                                claimed = claim;
                                accepted(record, afterGap);
                            } else if (isRefusal(failure) && !everGranted) {
                                granted.completeExceptionally(failure);
                                end();
                            } else {
                                if (Call.foundNoSa(failure)) {
                                    claimed = claim;
                                }
                                tryAgain(failure);
                            }
                        },
                        clock);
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
                LOG.info("{} on {} is in force again", terms.asked(), port.uri());
            }
            onRestored.run();
        }
        Duration check = all.checkInterval();
        renewIn(terms.lease(record)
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
        cancelTimer = clock.schedule(delay.toNanos(), this::renew);
    }

    private void end() {
        if (!ending) {
            ending = true;
            current = null;
            cancelTimer.run();
            granted.cancel(false);
            all.inTurn(this, this::withdraw);
        }
    }

    private CompletableFuture<?> withdraw() {
        Optional<Request<A>> withdrawal =
                Optional.ofNullable(claimed).flatMap(claim -> terms.withdrawal(claim, othersClaims()));
        claimed = null;
        return withdrawal
                .map(request -> all.send(port, request))
                .orElseGet(() -> CompletableFuture.completedFuture(null))
                .whenCompleteAsync(
                        (record, failure) -> {
                            // These two say that the SA no longer has it, as after a repeated request or a failover.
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
                        clock);
    }

    private List<A> othersClaims() {
        AttributeType<A> type = terms.asked().values().type();
        return all.sharingWith(this).stream()
                .flatMap(other -> Stream.ofNullable(other.claimed))
                .map(claim -> type.decode(claim.values().toPayload()))
                .toList();
    }

    /** A future of the caller's own, whose continuations stay off the clock's thread. */
    private <T> CompletableFuture<T> forCaller(CompletableFuture<T> inner) {
        var outer = new CompletableFuture<T>();
        Futures.relay(inner, outer, inner.isDone() ? Runnable::run : clock.workers());
        return outer;
    }

    private static boolean isRefusal(Throwable failure) {
        return !Call.foundNoSa(failure)
                && Requests.status(failure).filter(status -> !status.isBusy()).isPresent();
    }

    private static Duration shorter(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
    }
}
