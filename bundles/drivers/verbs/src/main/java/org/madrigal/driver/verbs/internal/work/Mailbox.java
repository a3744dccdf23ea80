package org.madrigal.driver.verbs.internal.work;

import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.QpLimits;

/** Carries work from the driver's threads to the event loop, in order. What is left in it at the close is never run. */
public final class Mailbox {
    /** Well below the depth of a receive list, which one turn must not overrun. */
    private static final int TURN = 256;

    private final Queue<Runnable> work = new ConcurrentLinkedQueue<>();
    private final Semaphore room = new Semaphore(QpLimits.DEFAULT.receiveDepth());
    private final AtomicBoolean rung = new AtomicBoolean();
    private final AtomicReference<@Nullable IOException> loss = new AtomicReference<>();
    private final Runnable wakeLoop;

    public Mailbox(Runnable wakeLoop) {
        this.wakeLoop = wakeLoop;
    }

    /** For work whose amount something else bounds, as the send queue does its completions. */
    public void post(Runnable task) {
        work.add(task);
        if (!rung.getAndSet(true)) {
            wakeLoop.run();
        }
    }

    /** For what the fabric sends. While the loop is behind, the rest stays in the kernel's queue. */
    public void postWhenThereIsRoom(Runnable task) throws InterruptedException {
        room.acquire();
        post(() -> {
            room.release();
            task.run();
        });
    }

    /** Ends the device. The first cause counts. */
    public void lost(IOException cause) {
        loss.compareAndSet(null, cause);
        wakeLoop.run();
    }

    /** Runs a turn's worth on the loop, and says whether there was any. */
    public boolean deliver() throws IOException {
        IOException cause = loss.get();
        if (cause != null) {
            throw cause;
        }
        rung.set(false);
        for (int done = 0; done < TURN; done++) {
            Runnable task = work.poll();
            if (task == null) {
                return done > 0;
            }
            task.run();
        }
        return true;
    }
}
