package org.madrigal.itests.hotswap;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/**
 * Runs inside the distribution as a bundle: asks the greeter without pause, with retries off, and when it stops writes
 * down each answer or failure.
 */
public final class GreetingLoad implements BundleActivator {
    static final String RESULTS = "greetings.txt";

    private static final int WINDOW = 8;

    private final Queue<String> results = new ConcurrentLinkedQueue<>();
    private final CountDownLatch idle = new CountDownLatch(WINDOW);
    private volatile boolean stopping;

    @Override
    public void start(BundleContext context) {
        MadPort port = context.getService(context.getServiceReference(MadPort.class));
        for (int lid = 1; lid <= WINDOW; lid++) {
            ask(port, Lid.of(lid));
        }
    }

    private void ask(MadPort port, Lid lid) {
        if (stopping) {
            idle.countDown();
            return;
        }
        port.send(Request.of(Mad.builder(MadClass.vendor(0x33, 0x02CAFE), Method.GET, 0x10)
                                .build())
                        .to(lid)
                        .within(Duration.ofMinutes(1))
                        .retries(0)
                        .seeingBusy()
                        .decoding(reply -> new String(reply.mad().data().toByteArray(), StandardCharsets.UTF_8)))
                .whenComplete((greeting, failure) -> {
                    results.add(failure == null ? greeting.split(" on ")[0] : failure.toString());
                    // Leaves the two cores some time for the updates.
                    LockSupport.parkNanos(100_000);
                    ask(port, lid);
                });
    }

    @Override
    public void stop(BundleContext context) throws Exception {
        stopping = true;
        idle.await();
        Files.write(Path.of(context.getProperty("karaf.data"), RESULTS), results);
    }
}
