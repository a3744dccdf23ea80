package org.madrigal.core.internal.loop;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.Device;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.core.internal.stats.QuietLog;

/** An event loop: tasks from any thread, a device's packets, then timers. Nothing that it runs can end it. */
public final class Loop implements EventLoop {
    /** So that a flood of tasks or timers leaves room for packets. */
    private static final int BATCH = 256;

    private static final QuietLog LOG = new QuietLog(Loop.class);
    private static final ThreadLocal<@Nullable Consumer<Throwable>> WITNESS = new ThreadLocal<>();

    private final LongSupplier clock;
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();

    /** Tasks that the loop gave itself while {@link #tasks} was empty. They are older than any there, and cost no atomics. */
    private final Queue<Runnable> ownTasks = new ArrayDeque<>();

    private final Timers timers = new Timers();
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

    public Loop(LongSupplier clock) {
        this.clock = clock;
    }

    @Override
    public long nanoTime() {
        return clock.getAsLong();
    }

    @Override
    public Timer schedule(long delayNanos, Runnable task) {
        return timers.add(nanoTime() + delayNanos, task);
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
            wake();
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
    public static void guard(Runnable task) {
        try {
            task.run();
        } catch (Throwable e) {
            LOG.error("A task failed; the port carries on", e);
            Optional.ofNullable(WITNESS.get()).ifPresent(witness -> witness.accept(e));
        }
    }

    /** Does the work, and gives what {@link #guard} caught on this thread meanwhile. For the test kit. */
    public static List<Throwable> failuresDuring(Runnable work) {
        List<Throwable> failures = new ArrayList<>();
        Consumer<Throwable> outer = WITNESS.get();
        WITNESS.set(failures::add);
        try {
            work.run();
        } finally {
            WITNESS.set(outer);
        }
        return failures;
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
        boolean worked = run(this::nextTask);
        worked |= pollSource();
        long now = nanoTime();
        worked |= run(() -> timers.takeDue(now));
        turning = null;
        boolean hasOwnTasks = !ownTasks.isEmpty();
        if (stopping) {
            stopped = true;
            runLeftovers();
        }
        return worked || hasOwnTasks;
    }

    boolean isStopped() {
        return stopped;
    }

    long nanosToNextTimer() {
        return timers.nanosToNext(nanoTime());
    }

    private @Nullable Runnable nextTask() {
        Runnable own = ownTasks.poll();
        return own != null ? own : tasks.poll();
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

    private static boolean run(Supplier<@Nullable Runnable> next) {
        for (int done = 0; done < BATCH; done++) {
            Runnable task = next.get();
            if (task == null) {
                return done > 0;
            }
            guard(task);
        }
        return true;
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
                waiter.await(nanosToNextTimer());
            } else if (wakeUps.tryAcquire(nanosToNextTimer(), TimeUnit.NANOSECONDS)) {
                wakeUps.drainPermits();
            }
        } catch (InterruptedException e) {
            LOG.warn("Something that runs on a port's event loop interrupted it");
        } catch (IOException | RuntimeException e) {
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
