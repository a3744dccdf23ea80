package org.madrigal.console.ib.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.ib.internal.stock.NodeJobs;
import org.madrigal.runtime.internal.window.Steps;
import org.madrigal.testkit.TestConsole;
import picocli.CommandLine.Command;

class NodeJobsTest {
    private record Job(int number, Supplier<CompletableFuture<String>> answer) implements Steps.Job {
        @Override
        public Steps steps() {
            var steps = new Steps();
            steps.add(answer, text -> {});
            return steps;
        }
    }

    @Command(name = "probe")
    static final class Probe extends IbCommand {
        @Override
        protected void run() throws InterruptedException {
            // The first is answered only when the last is asked, far beyond the window.
            var slow = new CompletableFuture<String>();
            Stream<Job> jobs = IntStream.range(0, 10)
                    .mapToObj(number -> new Job(number, () -> {
                        if (number == 9) {
                            slow.complete("");
                        }
                        return number == 0 ? slow : CompletableFuture.completedFuture("");
                    }));
            NodeJobs.run(this, 2, jobs, (job, failures) -> out().print(job.number()));
        }
    }

    @Test
    @Timeout(60)
    void aSlowNodeHoldsUpNoOtherAndTheOrderIsKept() throws InterruptedException {
        assertThat(new TestConsole().run(Probe.class, "")).isEqualTo("0123456789");
    }

    @Test
    void cancellingEndsTheRequestInFlightAndSendsNoMore() {
        var inFlight = new CompletableFuture<String>();
        var asked = new AtomicBoolean();
        var steps = new Steps();
        steps.add(() -> inFlight, text -> {});
        steps.add(() -> CompletableFuture.completedFuture(asked.getAndSet(true)), before -> {});

        steps.start().cancel(false);

        assertThat(inFlight).isCancelled();
        assertThat(asked).isFalse();
    }
}
