package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.monitor.internal.Bench.LEAF;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.internal.findings.FindingPublisher;
import org.madrigal.runtime.internal.hosting.Workers;

/** Neither a listener for findings nor a caller that waits for a sweep can stop the sweeps. */
@Timeout(120)
class ListenersTest extends MonitorTestBase {
    private final CompletableFuture<Boolean> entered = new CompletableFuture<>();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();

    static Stream<Runnable> failures() {
        return Stream.of(
                () -> {
                    throw new IllegalStateException("planted");
                },
                () -> {
                    throw new NoClassDefFoundError("planted");
                });
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aListenerThatThrowsGetsEachEventOnceAndSweepsGoOn(Runnable failure) {
        bench.listener = event -> {
            bench.published.add(event);
            failure.run();
        };
        bench.configure("intervalSeconds", 15.0);

        pullTwoCablesAndSweepForAMinute();

        assertSweptLately();
        assertThat(bench.published).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void aListenerThatBlocksHoldsUpNoSweep() throws InterruptedException {
        useRealWorkers();
        BlockingQueue<FindingEvent> heard = new LinkedBlockingQueue<>();
        bench.listener = event -> {
            block();
            heard.add(event);
        };

        pullTwoCablesAndSweepForAMinute();

        assertSweptWhileBlocked();
        assertThat(List.of(heard.take(), heard.take())).isEqualTo(bench.subnet.events());
    }

    @Test
    void aCallerThatBlocksInItsContinuationHoldsUpNoSweep() {
        useRealWorkers();
        bench.subnet.sweep().thenRun(this::block);

        pullTwoCablesAndSweepForAMinute();

        assertSweptWhileBlocked();
    }

    @Test
    void eventsPastTheLimitAreCountedInAWarning() {
        bench.sweep();
        bench.control.plug(bench.guid(LEAF), 2, false);
        bench.sweep();
        FindingEvent event = bench.subnet.events().get(0);
        bench.published.clear();
        var publisher = new FindingPublisher("sim:", bench.published::add, bench.workers);

        publisher.publish(Collections.nCopies(FindingPublisher.LIMIT + 3, event));
        bench.fabric.settle();

        assertThat(bench.published).hasSize(FindingPublisher.LIMIT);
        assertThat(publisher.warning()).get().asString().endsWith("not posted to it: 3");
    }

    private void useRealWorkers() {
        bench.workers = Workers.SHARED;
        bench.restart();
        bench.configure("intervalSeconds", 15.0);
    }

    private void pullTwoCablesAndSweepForAMinute() {
        bench.fabric.advance(Duration.ofSeconds(1));
        bench.control.plug(bench.guid(LEAF), 2, false);
        bench.control.plug(bench.guid(LEAF), 3, false);
        bench.fabric.advance(Duration.ofMinutes(1));
    }

    /** It gives up in the end, so that a monitor that waits for it fails the test and does not hang it. */
    private void block() {
        entered.complete(true);
        released.completeOnTimeout(false, 20, TimeUnit.SECONDS).join();
    }

    private void assertSweptLately() {
        assertThat(bench.last().time()).isAfter(bench.instant().minusSeconds(16));
    }

    private void assertSweptWhileBlocked() {
        assertThat(entered).succeedsWithin(Duration.ofSeconds(20));
        assertThat(released.complete(true)).as("still blocked").isTrue();
        assertSweptLately();
    }
}
