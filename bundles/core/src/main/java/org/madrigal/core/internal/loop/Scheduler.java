package org.madrigal.core.internal.loop;

import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.madrigal.api.driver.EventLoop;

/** Where the core gets its time and threads from: the system, or a test that steps them by hand. */
public interface Scheduler {
    /** The clock of code that belongs to no device. Every loop shows the same time. */
    EventLoop clock();

    /** A loop that turns until it is stopped. */
    Loop startLoop(String name);

    /** Runs tasks that may block for any time without holding each other up. */
    Executor workers();

    /** Runs one bundle's continuations in order, and keeps going if one of them joins another future. */
    Executor newCompletions(String name);

    /** Waits for other threads to make the condition true, and says whether they did within the time. */
    boolean await(BooleanSupplier condition, long nanos);

    /** Takes a failure that has no caller to be thrown to. */
    void failed(String culprit, Throwable cause);
}
