package org.madrigal.monitor.internal;

import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.Executor;

/** A subnet's clock, and the one thread on which its sweeps are evaluated. Tests step it by hand. */
interface Scheduler extends Executor, InstantSource {
    long nanoTime();

    /** Gives what cancels the task. */
    Runnable after(Duration delay, Runnable task);
}
