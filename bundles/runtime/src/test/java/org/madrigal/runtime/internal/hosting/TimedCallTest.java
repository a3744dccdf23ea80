package org.madrigal.runtime.internal.hosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class TimedCallTest {
    @Test
    void anErrorIsNamedWithItsCall() {
        assertThatThrownBy(() -> TimedCall.run("routes()", this, () -> {
                    throw new NoClassDefFoundError("com/example/Gone");
                }))
                .hasMessage("routes() threw java.lang.NoClassDefFoundError: com/example/Gone");
    }

    @Test
    synchronized void aServiceThatHoldsItsOwnLockCanBeCalled() throws CallFailedException {
        assertThat(TimedCall.call("answer()", this, this::answer)).isEqualTo(42);
    }

    @Test
    void anInterruptedCallerStillGetsTheResultAndStaysInterrupted() throws CallFailedException {
        Thread.currentThread().interrupt();
        int answer = TimedCall.call("answer()", this, this::answer);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(answer).isEqualTo(42);
    }

    private synchronized int answer() {
        return 42;
    }
}
