package org.madrigal.runtime.internal.hosting;

import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads for code that may block. Each task gets one at once, and an idle one ends, so nothing shuts them down. */
public final class Workers {
    public static final int IDLE_SECONDS = 5;

    public static final Executor SHARED = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            task -> newThread("madrigal-worker", task));

    private Workers() {}

    /** A daemon thread that inherits nothing from its creator, which may be an agent whose classes must be collectable. */
    public static Thread newThread(String name, Runnable task) {
        var thread = new Thread(null, task, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(Workers.class.getClassLoader());
        return thread;
    }
}
