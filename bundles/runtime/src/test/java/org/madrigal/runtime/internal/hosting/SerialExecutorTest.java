package org.madrigal.runtime.internal.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SerialExecutorTest {
    private final List<Runnable> workers = new ArrayList<>();
    private final List<Object> seen = new CopyOnWriteArrayList<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private final SerialExecutor<Runnable> executor = new SerialExecutor<>(3, workers::add, failures::add);

    @Test
    void callsRunInOrderOnOneWorkerAndAnErrorEndsOnlyItsOwn() {
        var error = new StackOverflowError();
        executor.offer(() -> seen.add(1), 0);
        executor.offer(
                () -> {
                    throw error;
                },
                0);
        executor.offer(() -> seen.add(2), 0);

        assertThat(executor.offer(() -> seen.add(3), 0)).isFalse();
        assertThat(workers).hasSize(1).allSatisfy(Runnable::run);
        assertThat(seen).containsExactly(1, 2);
        assertThat(failures).containsExactly(error);
    }

    @Test
    void nothingRunsAfterItIsClosed() {
        executor.offer(() -> seen.add(1), 0);
        executor.close();
        executor.offer(() -> seen.add(2), 0);
        workers.forEach(Runnable::run);

        assertThat(seen).isEmpty();
    }

    @Test
    void drainingRunsWhatIsQueuedOnce() {
        executor.offer(() -> seen.add(1), 0);
        executor.drainAndClose();
        assertThat(seen).containsExactly(1);

        workers.forEach(Runnable::run);
        assertThat(seen).containsExactly(1);
    }

    @Test
    void drainingGivesUpOnACallThatIgnoresInterrupts() {
        var release = new CompletableFuture<Void>();
        executor.offer(release::join, 0);
        executor.offer(() -> seen.add(1), 0);

        executor.drainAndClose();
        release.complete(null);

        assertThat(failures).singleElement().asString().contains("its last calls did not return within 3 s");
        assertThat(executor.size()).isZero();
        assertThat(seen).isEmpty();
    }
}
