package org.madrigal.core.internal.send;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.madrigal.core.internal.loop.SteppedScheduler;

class CancellationsTest {
    private final SteppedScheduler time = new SteppedScheduler();
    private final Cancellations cancellations = new Cancellations(time.clock());

    @Test
    void aCancellationIsRememberedForAMinute() {
        cancellations.remember(7);

        time.spend(Cancellations.MEMORY.minusNanos(1));
        assertThat(cancellations.mayHold(7)).isTrue();
        assertThat(cancellations.mayHold(8)).isFalse();
        time.spend(Duration.ofNanos(1));
        assertThat(cancellations.mayHold(7)).isFalse();
    }

    @Test
    void oneThatIsPushedOutOfAFullTableStillReachesNobody() {
        IntStream.rangeClosed(0, Cancellations.LIMIT).forEach(cancellations::remember);

        assertThat(cancellations.mayHold(0)).isTrue();
    }
}
