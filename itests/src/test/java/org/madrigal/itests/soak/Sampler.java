package org.madrigal.itests.soak;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Runs inside the distribution as a bundle: each start collects all garbage and adds a line, in {@link Gauge}'s order. */
public final class Sampler implements BundleActivator {
    static final String SAMPLES = "soak-samples.tsv";

    @Override
    public void start(BundleContext context) throws IOException, InterruptedException {
        // What a cleaner frees goes only in the next collection.
        for (int collection = 0; collection < 3; collection++) {
            Thread.sleep(100);
            System.gc();
        }
        List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans();
        long heap = pools.stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getUsage().getUsed())
                .sum();
        long metaspace = pools.stream()
                .filter(pool -> pool.getName().equals("Metaspace"))
                .mapToLong(pool -> pool.getUsage().getUsed())
                .sum();
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        String line = "%d\t%d\t%d\t%d\t%d%n"
                .formatted(
                        heap >> 10,
                        metaspace >> 10,
                        ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
                        ManagementFactory.getThreadMXBean().getThreadCount(),
                        system.getOpenFileDescriptorCount());
        Files.writeString(
                Path.of(context.getProperty("karaf.data"), SAMPLES),
                line,
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    @Override
    public void stop(BundleContext context) {}
}
