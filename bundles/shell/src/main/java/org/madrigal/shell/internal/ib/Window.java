package org.madrigal.shell.internal.ib;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.madrigal.api.MadException;

/** Works on many nodes at once, and hands them over in their order. A slow one holds back output, but not the work. */
final class Window {
    private Window() {}

    /** What is to be asked of one node. */
    interface Job {
        /** Called once, when the job's turn has come. */
        Steps steps();
    }

    private record Started<J>(J job, CompletableFuture<List<MadException>> failures) {}

    /** {@code done} is called on this thread, with each job and those of its requests that failed. */
    static <J extends Job> void run(IbCommand command, int size, Stream<J> jobs, BiConsumer<J, List<MadException>> done)
            throws InterruptedException {
        var free = new Semaphore(size);
        Queue<Started<J>> started = new ArrayDeque<>();
        try {
            for (Iterator<J> rest = jobs.iterator(); rest.hasNext() || !started.isEmpty(); ) {
                if (!started.isEmpty() && (started.element().failures().isDone() || !rest.hasNext())) {
                    Started<J> first = started.remove();
                    boolean ready =
                            first.failures().isDone() && !first.failures().isCompletedExceptionally();
                    // Waiting flushes the output, which is too slow to do for every node.
                    done.accept(first.job(), ready ? first.failures().join() : command.await(first.failures()));
                } else {
                    free.acquire();
                    J job = rest.next();
                    CompletableFuture<List<MadException>> failures = job.steps().start();
                    var unused = failures.whenComplete((list, failure) -> free.release());
                    started.add(new Started<>(job, failures));
                }
            }
        } finally {
            started.forEach(left -> left.failures().cancel(false));
        }
    }
}
