package org.madrigal.api.driver;

import java.util.concurrent.Executor;
import org.osgi.annotation.versioning.ProviderType;

/** The one thread that runs a device's ports, and their clock. In tests both are stepped by hand. */
@ProviderType
public interface EventLoop extends Executor {
    /** Monotonic. Compare two readings by subtracting them. */
    long nanoTime();

    /** Runs a task on the loop after a delay. Tasks with the same deadline run in the order that they were given. */
    Timer schedule(long delayNanos, Runnable task);

    /** Runs a task on the loop, soon and in order. Any thread may call this. */
    @Override
    void execute(Runnable task);

    /** A scheduled task. */
    @ProviderType
    interface Timer {
        /** Does nothing if it has run or was cancelled. */
        void cancel();
    }
}
