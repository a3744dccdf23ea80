package org.madrigal.client.sa.internal;

import java.util.concurrent.Executor;

/** Time, and the one thread that owns all holds. It runs tasks in order, and never the code of others. */
interface Clock extends Executor {
    long nanoTime();

    /** Gives what cancels the task. */
    Runnable schedule(long delayNanos, Runnable task);

    /** For the code of others, which may block. */
    Executor workers();
}
