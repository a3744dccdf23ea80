package org.madrigal.core.internal.loop;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.Device;
import org.madrigal.api.driver.EventLoop;

/** An event loop: tasks from any thread, a device's packets, then timers. Nothing that it runs can end it. */
public final class Loop implements EventLoop {
    /** So that a flood of tasks or timers leaves room for packets. */
    private static final int BATCH = 256;

    private final LongSupplier nanoTime;
    private final Consumer<Throwable> onFailure;
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();

    /** What the loop gave itself while {@link #tasks} was empty, and so is older than any there. It needs no atomics. */
    private final Queue<Runnable> ownTasks = new ArrayDeque<>();

    private final Timers timers = new Timers();
    private final TimerClock timerClock;
    private final AtomicBoolean asleep = new AtomicBoolean();
    private final Semaphore wakeUps = new Semaphore(0);
    private final Object sourceLock = new Object();
    private @Nullable Source source;
    private @Nullable Thread turning;
    private boolean stopping;
    private boolean runningLeftovers;
    private volatile boolean stopped;

    /** What the loop polls besides its tasks and timers. */
    public interface Source {
        /** Says whether there was anything to do. */
        boolean poll() throws IOException;

        Device.@Nullable Waiter waiter();

        void lost(Throwable cause);
    }

    Loop(LongSupplier nanoTime, Consumer<Throwable> onFailure) {
        this.nanoTime = nanoTime;
        this.onFailure = onFailure;
        timerClock = new TimerClock(nanoTime);
    }

    @Override
    public long nanoTime() {
        return nanoTime.getAsLong();
    }

    @Override
    public Timer schedule(long delayNanos, Runnable task) {
        return timers.add(timerClock.now() + delayNanos, task);
    }

    @Override
    public void execute(Runnable task) {
        if (Thread.currentThread().equals(turning) && tasks.isEmpty()) {
            ownTasks.add(task);
            return;
        }
        tasks.add(task);
        if (stopped) {
            runLeftovers();
        } else if (asleep.get() && asleep.compareAndSet(true, false)) {
            guard(this::wake);
        }
    }

    /** Once this returns, the old source's waiter is never woken again. */
    public void poll(@Nullable Source newSource) {
        synchronized (sourceLock) {
            source = newSource;
        }
    }

    /** Ends the loop after this turn. Later tasks run on their callers' threads, one at a time, so that none is lost. */
    public void stop() {
        stopping = true;
    }

    /** Runs code that may fail, in such a way that the work around it goes on. */
    public void guard(Runnable task) {
        try {
            task.run();
        } catch (Throwable e) {
            failed(e);
        }
    }

    /** Takes a failure that has no caller to be thrown to. */
    public void failed(Throwable cause) {
        onFailure.accept(cause);
    }

    void runUntilStopped() {
        while (!stopped) {
            if (!turn()) {
                sleep();
            }
        }
    }

    /** Packets come before timers, so that a pause of the JVM does not time out what was answered during it. */
    boolean turn() {
        if (stopped) {
            return false;
        }
        turning = Thread.currentThread();
        boolean worked = runTasks();
        worked |= pollSource();
        worked |= runDueTimers();
        turning = null;
        worked |= !ownTasks.isEmpty();
        if (stopping) {
            stopped = true;
            runLeftovers();
        }
        return worked;
    }

    boolean isStopped() {
        return stopped;
    }

    /** Returns how long the idle loop may sleep, which is until its next timer. */
    long planSleep() {
        long nanos = timers.nanosToNext(timerClock.now());
        timerClock.sleepsFor(nanos);
        return nanos;
    }

    private boolean pollSource() {
        Source polled = source;
        try {
            return polled != null && polled.poll();
        } catch (Throwable e) {
            guard(() -> Objects.requireNonNull(polled).lost(e));
            return true;
        }
    }

    private boolean runTasks() {
        int done = 0;
        for (Runnable task; done < BATCH && (task = nextTask()) != null; done++) {
            guard(task);
        }
        return done > 0;
    }

    private @Nullable Runnable nextTask() {
        return ownTasks.isEmpty() ? tasks.poll() : ownTasks.poll();
    }

    private boolean runDueTimers() {
        long now = timerClock.now();
        int done = 0;
        for (Runnable task; done < BATCH && (task = timers.takeDue(now)) != null; done++) {
            guard(task);
        }
        return done > 0;
    }

    /** A task that gives another must not run it from inside itself, or a long line of them overflows the stack. */
    private synchronized void runLeftovers() {
        if (runningLeftovers) {
            return;
        }
        runningLeftovers = true;
        for (Runnable task = nextTask(); task != null; task = nextTask()) {
            guard(task);
        }
        runningLeftovers = false;
    }

    private void sleep() {
        Source polled = source;
        Device.Waiter waiter = polled == null ? null : polled.waiter();
        asleep.set(true);
        try {
            if (!tasks.isEmpty() || stopped) {
                return;
            }
            if (waiter != null) {
                waiter.await(planSleep());
            } else if (wakeUps.tryAcquire(planSleep(), TimeUnit.NANOSECONDS)) {
                wakeUps.drainPermits();
            }
        } catch (InterruptedException e) {
            // Code on the loop left the flag set. Nothing is meant by it, and the exception has cleared it.
        } catch (Throwable e) {
            guard(() -> Objects.requireNonNull(polled).lost(e));
        } finally {
            asleep.set(false);
        }
    }

    private void wake() {
        synchronized (sourceLock) {
            Device.Waiter waiter = source == null ? null : source.waiter();
            if (waiter != null) {
                waiter.wake();
            } else {
                wakeUps.release();
            }
        }
    }
}
