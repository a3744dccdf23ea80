package org.madrigal.driver.verbs.internal.work;

import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.QpLimits;

/** Carries tasks from the driver's threads to the event loop, in order. Tasks left at the close are never run. */
public final class LoopQueue {
    /** The most tasks run in one poll. It is well below a receive list's depth, which one poll must not overrun. */
    private static final int BATCH = 256;

    private final Queue<Runnable> work = new ConcurrentLinkedQueue<>();
    private final Semaphore room = new Semaphore(QpLimits.DEFAULT.receiveDepth());
    private final AtomicBoolean wakePending = new AtomicBoolean();
    private final AtomicReference<@Nullable IOException> loss = new AtomicReference<>();
    private final Runnable wakeLoop;

    public LoopQueue(Runnable wakeLoop) {
        this.wakeLoop = wakeLoop;
    }

    /** Posts a task without a limit. The caller must bound them, as the send queue's depth bounds completions. */
    public void post(Runnable task) {
        work.add(task);
        if (!wakePending.getAndSet(true)) {
            wakeLoop.run();
        }
    }

    /**
     * Posts a received packet's task, and blocks while the loop is behind. Later packets wait in the kernel's queue.
     */
    public void postWhenThereIsRoom(Runnable task) throws InterruptedException {
        room.acquire();
        post(() -> {
            room.release();
            task.run();
        });
    }

    /** Reports that the device has failed. The next poll throws the first cause reported. */
    public void lost(IOException cause) {
        loss.compareAndSet(null, cause);
        wakeLoop.run();
    }

    /** Runs one batch of tasks on the loop. Returns whether there were any. */
    public boolean deliver() throws IOException {
        IOException cause = loss.get();
        if (cause != null) {
            throw cause;
        }
        wakePending.set(false);
        for (int done = 0; done < BATCH; done++) {
            Runnable task = work.poll();
            if (task == null) {
                return done > 0;
            }
            task.run();
        }
        return true;
    }
}
