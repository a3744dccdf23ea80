package org.madrigal.core.internal.loop;

import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** Runs everything on the caller's thread, with a clock that moves only when told to. For tests and the test kit. */
public final class SteppedScheduler implements Scheduler {
    private final List<Loop> loops = new CopyOnWriteArrayList<>();
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicLong now = new AtomicLong();

    @Override
    public long nanoTime() {
        return now.get();
    }

    @Override
    public void drive(String name, Loop loop) {
        loops.add(loop);
    }

    @Override
    public Executor workers() {
        return tasks::add;
    }

    @Override
    public Executor newCompletions(String name) {
        return tasks::add;
    }

    /** Does all that can be done without time passing. */
    public void runUntilIdle() {
        boolean worked = true;
        while (worked) {
            worked = false;
            for (Loop loop : loops) {
                worked |= loop.turn();
            }
            for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
                task.run();
                worked = true;
            }
        }
        loops.removeIf(Loop::isStopped);
    }

    /** Moves the clock and runs nothing, as code that takes this long would. */
    public void spend(Duration time) {
        now.addAndGet(time.toNanos());
    }

    public void advance(Duration time) {
        advanceUntil(() -> false, time);
    }

    /** Lets time pass, timer by timer, until the condition holds or the limit is reached. Says whether it holds. */
    public boolean advanceUntil(BooleanSupplier condition, Duration limit) {
        long end = now.get() + limit.toNanos();
        runUntilIdle();
        while (!condition.getAsBoolean() && end - now.get() > 0) {
            long step = end - now.get();
            for (Loop loop : loops) {
                step = Math.min(step, loop.nanosToNextTimer());
            }
            now.addAndGet(step);
            runUntilIdle();
        }
        return condition.getAsBoolean();
    }
}
