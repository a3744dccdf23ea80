package org.madrigal.runtime.internal.window;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.madrigal.api.Completion;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadPort;
import org.madrigal.api.QpType;
import org.madrigal.api.Request;

/**
 * Sends the requests of one walk or sweep, and measures their loss. Among thousands of requests on a lossy fabric, some lose
 * all their tries by chance. So a persistent client asks again for as long as the measured loss could explain a silence.
 * Futures complete on the port's event loop. Any thread may use it.
 */
public final class LossAwareClient implements AutoCloseable {
    /** How often a request is sent at most, each time with its own retries. */
    private static final int MOST_ROUNDS = 6;

    private static final double NEGLIGIBLE = 1e-9;
    private static final double TOO_LIKELY = 1e-6;
    private static final int ENOUGH_TO_JUDGE = 20;

    private final MadPort port;
    private final int rounds;
    private final Map<QpType, MadClient> clients = new ConcurrentHashMap<>();
    private final Map<Long, Round<?>> posted = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();
    private final AtomicReference<PacketLoss> loss;
    private volatile boolean closed;

    private record Round<T>(Request<T> request, CompletableFuture<T> answer, int number, int lostBefore) {}

    /** {@code known} is what earlier requests of the same sweep have shown. */
    public LossAwareClient(MadPort port, boolean persistent, PacketLoss known) {
        this.port = port.nonBlocking();
        rounds = persistent ? MOST_ROUNDS : 1;
        loss = new AtomicReference<>(known);
    }

    /** Cancelling the future stops no try: {@link #close} does. */
    public <T> CompletableFuture<T> send(Request<T> request) {
        var answer = new CompletableFuture<T>();
        post(new Round<>(request, answer, 1, 0));
        return answer;
    }

    /** Whether so much is lost that even a persistent client may take a node for silent that is not. */
    public static boolean isTooLossy(PacketLoss loss, int triesEachRound) {
        return loss.lost() >= ENOUGH_TO_JUDGE && loss.chanceOfLosing(MOST_ROUNDS * triesEachRound) > TOO_LIKELY;
    }

    /** With what was known at the start. */
    public PacketLoss loss() {
        return requireNonNull(loss.get());
    }

    @Override
    public void close() {
        closed = true;
        clients.values().forEach(MadClient::close);
    }

    private void post(Round<?> round) {
        QpType type = round.request().mad().madClass().isSmp() ? QpType.SMI : QpType.GSI;
        MadClient client = clients.computeIfAbsent(
                type, key -> port.register(key, done -> ended(requireNonNull(posted.remove(done.id())), done)));
        if (closed) {
            // The client may be newer than the close.
            client.close();
        }
        long id = ids.incrementAndGet();
        posted.put(id, round);
        client.post(List.of(new MadClient.Send(id, round.request())))
                .refusal()
                .ifPresent(round.answer()::completeExceptionally);
    }

    private <T> void ended(Round<T> round, Completion done) {
        int lost = round.lostBefore() + done.unansweredTries();
        if (done.outcome() == Completion.Outcome.ANSWERED) {
            loss.accumulateAndGet(new PacketLoss(lost, 1), PacketLoss::plus);
        } else if (done.outcome() == Completion.Outcome.TIMED_OUT
                && round.number() < rounds
                && loss().chanceOfLosing(lost) > NEGLIGIBLE) {
            post(new Round<>(round.request(), round.answer(), round.number() + 1, lost));
            return;
        }
        try {
            round.answer().complete(round.request().decode(done.requireResponse()));
        } catch (RuntimeException e) {
            round.answer().completeExceptionally(e);
        }
    }
}
