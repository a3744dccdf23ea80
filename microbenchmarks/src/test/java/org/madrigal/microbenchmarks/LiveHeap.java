package org.madrigal.microbenchmarks;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Prints the most that each unit test keeps alive in the heap, which for a test that fills a limit is what the limit
 * costs. {@code ./measure limits} adds it to the bundles' tests. It samples, and so can miss the last steps of a rise.
 */
public final class LiveHeap implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback {
    private static final long SAMPLE_MILLIS = 60;
    private static final long WORTH_PRINTING = 3_000_000;

    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor(task -> {
        var thread = new Thread(task, "live-heap");
        thread.setDaemon(true);
        return thread;
    });
    private final AtomicLong peak = new AtomicLong();
    private long before;
    private Future<?> sampling;

    @Override
    public void beforeAll(ExtensionContext tests) {
        before = live();
    }

    @Override
    public void beforeEach(ExtensionContext test) {
        peak.set(0);
        sampling = sampler.scheduleWithFixedDelay(
                () -> peak.accumulateAndGet(live(), Math::max), SAMPLE_MILLIS, SAMPLE_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void afterEach(ExtensionContext test) {
        sampling.cancel(false);
        long bytes = peak.get() - before;
        if (bytes > WORTH_PRINTING) {
            System.out.printf(
                    "%4d MB  %s.%s%n",
                    bytes / 1_000_000,
                    test.getRequiredTestClass().getName(),
                    test.getRequiredTestMethod().getName());
        }
    }

    /** As the collection left it, since the test goes on allocating. */
    private static long live() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
