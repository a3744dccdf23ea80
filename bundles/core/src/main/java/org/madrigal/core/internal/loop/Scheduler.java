package org.madrigal.core.internal.loop;

import java.util.concurrent.Executor;

/** Where the core gets its time and threads from: real ones, or a test's hand. */
public interface Scheduler {
    long nanoTime();

    /** Turns the loop until it stops. */
    void drive(String name, Loop loop);

    /** Runs tasks that may block for any time without holding each other up. */
    Executor workers();

    /** Runs one bundle's continuations in order, and keeps going if one of them joins another future. */
    Executor newCompletions(String name);
}
