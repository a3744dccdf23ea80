package org.madrigal.runtime.internal.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.wire.smp.NodeInfo;

class WindowTest {
    private final List<CompletableFuture<String>> sent = new ArrayList<>();
    private final List<Object> handled = new ArrayList<>();

    @Test
    void eachResponseMakesRoomForOneMoreRequest() {
        CompletableFuture<Void> result = windowOfTwo(3);
        assertThat(sent).hasSize(2);

        sent.get(1).complete("b");
        sent.get(2).complete("c");
        assertThat(result).isNotDone();
        sent.get(0).complete("a");

        assertThat(result).isCompleted();
        assertThat(handled).containsExactly("b", "c", "a");
    }

    @Test
    void aRemoteFailureIsHandledAndALocalOneCancelsTheRest() {
        CompletableFuture<Void> result = windowOfTwo(10);
        MadException down = failure(MadException.Reason.PORT_DOWN);

        sent.get(0).completeExceptionally(failure(MadException.Reason.TIMED_OUT));
        sent.get(1).completeExceptionally(down);

        assertThat(handled).containsExactly(MadException.Reason.TIMED_OUT);
        assertThat(result.handle((done, cause) -> cause)).isCompletedWithValue(down);
        assertThat(sent).hasSize(3).last().matches(CompletableFuture::isCancelled);
    }

    @Test
    void cancellingEndsTheRequestsInFlightAndSendsNoMore() {
        windowOfTwo(10).cancel(false);

        assertThat(sent).hasSize(2).allMatch(CompletableFuture::isCancelled);
        assertThat(handled).isEmpty();
    }

    @Test
    void anErrorFromAHandlerFailsTheWindow() {
        var error = new NoClassDefFoundError("planted");

        CompletableFuture<Void> result = Window.run(
                2,
                () -> new InFlight<>(
                        CompletableFuture.completedFuture(""),
                        answer -> {
                            throw error;
                        },
                        failure -> {}));

        assertThat(result.handle((done, cause) -> cause)).isCompletedWithValue(error);
    }

    @Test
    void responsesThatAreAlreadyCompleteDoNotDeepenTheStack() {
        var left = new AtomicInteger(100_000);

        CompletableFuture<Void> result = Window.run(
                1, () -> left.decrementAndGet() == 0 ? null : InFlight.of(CompletableFuture.completedFuture("")));

        assertThat(result).isCompleted();
        assertThat(left).hasValue(0);
    }

    private CompletableFuture<Void> windowOfTwo(int requests) {
        return Window.run(2, () -> {
            if (sent.size() == requests) {
                return null;
            }
            var response = new CompletableFuture<String>();
            sent.add(response);
            return new InFlight<>(response, handled::add, failure -> handled.add(failure.reason()))
                    .handlingOnlyRemoteFailures();
        });
    }

    private static MadException failure(MadException.Reason reason) {
        return new MadException(Request.get(NodeInfo.TYPE), reason, "planted", null);
    }
}
