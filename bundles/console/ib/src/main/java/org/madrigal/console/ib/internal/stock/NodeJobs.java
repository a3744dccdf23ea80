package org.madrigal.console.ib.internal.stock;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.madrigal.api.MadException;
import org.madrigal.runtime.internal.window.InFlight;
import org.madrigal.runtime.internal.window.Steps;
import org.madrigal.runtime.internal.window.Window;

/** Runs the jobs of many nodes in a {@link Window}, and reports them in order. A slow node delays only the output. */
public final class NodeJobs {
    private NodeJobs() {}

    private record Started<J>(J job, CompletableFuture<List<MadException>> failures) {}

    /** {@code done} is called on this thread, with each job and those of its requests that failed. */
    public static <J extends Steps.Job> void run(
            IbCommand command, int size, Stream<J> jobs, BiConsumer<J, List<MadException>> done)
            throws InterruptedException {
        Iterator<J> rest = jobs.iterator();
        Queue<Started<J>> started = new ArrayDeque<>();
        // A job's place in the window is freed on this thread, so the work does not run ahead of a slow terminal.
        BlockingQueue<Runnable> ended = new LinkedBlockingQueue<>();
        CompletableFuture<Void> window = Window.run(size, () -> {
            if (!rest.hasNext()) {
                return null;
            }
            J job = rest.next();
            CompletableFuture<List<MadException>> failures = job.steps().start();
            started.add(new Started<>(job, failures));
            return InFlight.of(failures.handleAsync((list, failure) -> job, ended::add));
        });
        try {
            while (!window.isDone()) {
                Runnable freePlace = ended.poll();
                (freePlace != null ? freePlace : awaitNext(command, ended)).run();
                while (!started.isEmpty() && started.element().failures().isDone()) {
                    report(command, started.remove(), done);
                }
            }
            command.await(window);
        } finally {
            started.forEach(left -> left.failures().cancel(false));
        }
    }

    /** Shows the output so far before it waits. Flushing is too slow to do for every node. */
    private static Runnable awaitNext(IbCommand command, BlockingQueue<Runnable> ended) throws InterruptedException {
        command.out().flush();
        return ended.take();
    }

    private static <J> void report(IbCommand command, Started<J> ended, BiConsumer<J, List<MadException>> done)
            throws InterruptedException {
        CompletableFuture<List<MadException>> failures = ended.failures();
        done.accept(ended.job(), failures.isCompletedExceptionally() ? command.await(failures) : failures.join());
    }
}
