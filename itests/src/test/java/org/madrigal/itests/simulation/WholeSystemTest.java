package org.madrigal.itests.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.madrigal.api.Completion;
import org.madrigal.api.Completion.Outcome;
import org.madrigal.api.Received;
import org.madrigal.api.hardware.Faults;
import org.madrigal.api.status.PortReport;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;

/** A failure names its seed. {@code -Dmadrigal.seeds=N} tries more of them, from {@code -Dmadrigal.seed} on. */
class WholeSystemTest {
    private static final int STEPS = 1500;

    static LongStream seeds() {
        long first = Long.getLong("madrigal.seed", 1);
        return LongStream.range(first, first + Long.getLong("madrigal.seeds", 5));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void eachSendCompletesOnceWithTheRightDataAndNothingIsLeftBehind(long seed) {
        try (var simulation = new Simulation(seed)) {
            IntStream.range(0, STEPS).forEach(step -> simulation.step());
            simulation.calmDown();

            assertThat(simulation.completions)
                    .allSatisfy((id, endings) -> assertThat(endings)
                            .as("the completions of send %d", id)
                            .hasSize(1)
                            .allSatisfy(WholeSystemTest::hasItsOwnAnswer));
            assertThat(simulation.completions.values().stream()
                            .map(endings -> endings.get(0).outcome()))
                    .contains(Outcome.SENT, Outcome.ANSWERED, Outcome.TIMED_OUT, Outcome.CANCELLED);
            assertThat(simulation.answeredThoughCancelled).isEmpty();
            simulation.counter.checkThatNoSetRanTwiceAndNoStateWasLost();
            assertThat(simulation.fabric.drops()).containsKey("repeated-set");
            assertThat(simulation.buffersStillHeld()).as("leaked buffers").isZero();
            nothingIsLeftBehind(simulation);
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("With -Dmadrigal.seed=" + seed + ": " + e, e);
        }
    }

    private static void hasItsOwnAnswer(Completion ending) {
        ending.response()
                .map(Received::mad)
                .filter(response -> response.status().isOk())
                .ifPresent(response ->
                        assertThat(response.data()).isEqualTo(Payload.wrap(Simulation.answerTo(ending.id()))));
    }

    /** A place in a window that was never given back would hold up one of these requests, which takes time. */
    private static void nothingIsLeftBehind(Simulation simulation) {
        var fabric = simulation.fabric;
        PortReport report = fabric.platform().ports().get(0);
        assertThat(report.queuePairs())
                .map(qp -> List.of(qp.number(), qp.posted() + qp.deferred() + qp.received()))
                .containsExactly(List.of(0, 0), List.of(1, 0));
        assertThat(fabric.drops()).doesNotContainKey("agent-failed");

        fabric.control().inject(Faults.NONE.withLoss(100));
        var window = IntStream.range(0, 16 * 6)
                .mapToObj(i -> fabric.port()
                        .send(simulation
                                .request(Method.GET, 0, 0)
                                .to(fabric.lid(Simulation.host(i % 6)))
                                .retries(0)))
                .toList();
        fabric.advance(Duration.ofSeconds(1));
        assertThat(window).allMatch(CompletableFuture::isDone);
    }
}
