package org.madrigal.launcher.internal.server;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/**
 * Ends an instance whose heap is so full that it does little but collect garbage. G1 has no limit on that, and throws no
 * OutOfMemoryError for as long as each collection frees a little.
 */
@Component(
        immediate = true,
        service = {})
public final class GcOverheadLimit {
    private static final Duration SAMPLE = Duration.ofSeconds(2);
    private static final int RESERVE_BLOCK_BYTES = 64 << 10;

    /** A collector named so reports the time in which it runs beside the program. */
    private static final String CONCURRENT = "Cycles";

    private final Thread watcher = new Thread(GcOverheadLimit::watch, "madrigal-gc-overhead");

    /** Tells from the collectors' total time when they have left the program next to none. */
    static final class Overhead {
        private static final double SHARE = 0.85;
        private static final int SAMPLES = 4;

        private long lastMillis;
        private long lastCollectingMillis;
        private int samplesInARow;

        /** Takes the JVM's uptime, and how much of that it has spent collecting. */
        boolean isExceeded(long millis, long collectingMillis) {
            boolean high = collectingMillis - lastCollectingMillis > SHARE * (millis - lastMillis);
            samplesInARow = high ? samplesInARow + 1 : 0;
            lastMillis = millis;
            lastCollectingMillis = collectingMillis;
            return samplesInARow >= SAMPLES;
        }
    }

    @Activate
    void start() {
        watcher.setDaemon(true);
        watcher.start();
    }

    @Deactivate
    void stop() {
        watcher.interrupt();
    }

    private static void watch() {
        List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> !collector.getName().endsWith(CONCURRENT))
                .toList();
        Overhead overhead = new Overhead();
        try {
            while (true) {
                Thread.sleep(SAMPLE.toMillis());
                long collecting = collectors.stream()
                        .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                        .sum();
                if (overhead.isExceeded(ManagementFactory.getRuntimeMXBean().getUptime(), collecting)) {
                    requireReserve();
                }
            }
        } catch (InterruptedException stopped) {
            // The bundle has stopped.
        }
    }

    /** Asks for a tenth of the heap. A JVM that cannot give it ends, as at any OutOfMemoryError. */
    private static void requireReserve() {
        int blocks = (int) (Runtime.getRuntime().maxMemory() / 10 / RESERVE_BLOCK_BYTES);
        byte[][] unused = new byte[blocks][RESERVE_BLOCK_BYTES];
    }
}
