package org.madrigal.core.internal.port;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CancellationsTest {
    private final AtomicLong now = new AtomicLong();
    private final Cancellations cancellations = new Cancellations(now::get);

    @Test
    void aCancellationIsRememberedForAMinute() {
        cancellations.remember(7);

        now.set(Cancellations.MEMORY.toNanos() - 1);
        assertThat(cancellations.mayHold(7)).isTrue();
        assertThat(cancellations.mayHold(8)).isFalse();
        now.incrementAndGet();
        assertThat(cancellations.mayHold(7)).isFalse();
    }

    @Test
    void oneThatIsPushedOutOfAFullTableStillReachesNobody() {
        IntStream.rangeClosed(0, Cancellations.LIMIT).forEach(cancellations::remember);

        assertThat(cancellations.mayHold(0)).isTrue();
    }
}
