package org.madrigal.itests.hotswap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;

/**
 * Runs inside the distribution as a bundle, and keeps {@link CountingAgent} busy. Its Gets have no retries, so one that a
 * swap drops is lost. Its Sets are retried every 20 ms, so each swap makes repeats of them.
 */
public final class CountingLoad implements BundleActivator {
    static final String RESULTS = "counting-load.properties";

    /** Holds the build that answered last. */
    static final String SERVING = "counting-build";

    private static final Duration PAUSE = Duration.ofMillis(2);

    private final List<Thread> senders = new ArrayList<>();
    private final Queue<String> failures = new ConcurrentLinkedQueue<>();
    private final BitSet counts = new BitSet();
    private volatile boolean stopping;
    private MadPort port;
    private Path data;
    private int countBefore;
    private int gets;
    private int sets;
    private String serving = "";

    @Override
    public void start(BundleContext context) throws InvalidSyntaxException {
        port = context.getService(context.getServiceReferences(MadPort.class, "(port.driver=sim)")
                .iterator()
                .next());
        data = Path.of(context.getProperty("karaf.data"));
        countBefore = count();
        senders.add(sender(get(), this::got));
        for (int i = 0; i < 3; i++) {
            senders.add(sender(request(Method.SET).within(Duration.ofMillis(20)).retries(3000), this::set));
        }
        senders.forEach(Thread::start);
    }

    @Override
    public void stop(BundleContext context) throws InterruptedException, IOException {
        stopping = true;
        for (Thread sender : senders) {
            sender.join();
        }
        var results = new Properties();
        results.setProperty("gets", Integer.toString(gets));
        results.setProperty("sets", Integer.toString(sets));
        results.setProperty("distinctCounts", Integer.toString(counts.cardinality()));
        results.setProperty("executions", Integer.toString(count() - countBefore));
        results.setProperty("failures", failures.size() + (failures.isEmpty() ? "" : ", first " + failures.peek()));
        try (var out = Files.newBufferedWriter(data.resolve(RESULTS))) {
            results.store(out, null);
        }
    }

    private Thread sender(Request<String[]> request, Consumer<String[]> answered) {
        return new Thread(() -> {
            while (!stopping) {
                try {
                    answered.accept(port.send(request).join());
                } catch (CompletionException e) {
                    failures.add(Instant.now() + " " + e.getCause().getMessage());
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        });
    }

    private void got(String[] answer) {
        gets++;
        if (!answer[1].equals(serving)) {
            serving = answer[1];
            try {
                Files.writeString(data.resolve(SERVING), serving);
            } catch (IOException e) {
                failures.add(e.toString());
            }
        }
    }

    private synchronized void set(String[] answer) {
        sets++;
        counts.set(Integer.parseInt(answer[0]));
    }

    private int count() {
        return Integer.parseInt(port.send(get()).join()[0]);
    }

    private Request<String[]> get() {
        return request(Method.GET).within(Duration.ofMinutes(1)).retries(0);
    }

    private Request<String[]> request(Method method) {
        MadClass counting = MadClass.vendor(CountingAgent.CLASS, CountingAgent.OUI);
        return Request.of(Mad.builder(counting, method, CountingAgent.ATTRIBUTE).build())
                .to(Lid.of(1))
                .seeingBusy()
                .decoding(reply -> {
                    if (!reply.mad().status().isOk()) {
                        throw new IllegalStateException(
                                method + " got " + reply.mad().status());
                    }
                    return new String(reply.mad().data().toByteArray(), UTF_8).split(" ");
                });
    }
}
