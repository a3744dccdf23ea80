package org.madrigal.core.internal.loop;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.madrigal.api.driver.EventLoop;

/** Runs everything on the caller's thread, with a clock that moves only when told to. For tests and the test kit. */
public final class SteppedScheduler implements Scheduler {
    private final List<Loop> loops = new CopyOnWriteArrayList<>();
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicLong now = new AtomicLong();
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    private final Loop clock = startLoop("the clock");

    @Override
    public EventLoop clock() {
        return clock;
    }

    @Override
    public Loop startLoop(String name) {
        var loop = new Loop(now::get, cause -> failed(name, cause));
        loops.add(loop);
        return loop;
    }

    @Override
    public Executor workers() {
        return tasks::add;
    }

    @Override
    public Executor newCompletions(String name) {
        return tasks::add;
    }

    /** Nothing runs while the only thread waits. */
    @Override
    public boolean await(BooleanSupplier condition, long nanos) {
        return condition.getAsBoolean();
    }

    @Override
    public void failed(String culprit, Throwable cause) {
        failures.add(cause);
    }

    /** Forgets the failures that an instance would have logged, and returns the first of them. */
    public Optional<Throwable> takeFailure() {
        Optional<Throwable> first = Optional.ofNullable(failures.peek());
        failures.clear();
        return first;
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
                step = Math.min(step, loop.planSleep());
            }
            now.addAndGet(step);
            runUntilIdle();
        }
        return condition.getAsBoolean();
    }
}
