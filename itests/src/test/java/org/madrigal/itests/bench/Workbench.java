package org.madrigal.itests.bench;

import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.client.sa.SaClient;
import org.madrigal.wire.Lid;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.Query;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.util.tracker.ServiceTracker;

/** A user's bundle, with nothing but the public API. Its public methods are the console's {@code bench:} commands. */
public final class Workbench implements BundleActivator {
    private BundleContext context;
    private List<Lid> lids;
    private long marked;

    @Override
    public void start(BundleContext bundleContext) {
        context = bundleContext;
        String[] commands = {"mark", "elapsed", "reload", "records", "lids", "roundtrips"};
        context.registerService(
                Object.class,
                this,
                new Hashtable<>(Map.of("osgi.command.scope", "bench", "osgi.command.function", commands)));
    }

    @Override
    public void stop(BundleContext bundleContext) {}

    public void mark() {
        marked = System.nanoTime();
    }

    public void elapsed() {
        System.out.println((System.nanoTime() - marked) / 1e9);
    }

    /** Builds the embedded fabric anew, by restarting its driver. */
    public void reload() throws BundleException, InterruptedException {
        Bundle driver = Stream.of(context.getBundles())
                .filter(bundle -> bundle.getSymbolicName().equals("org.madrigal.driver.sim"))
                .findFirst()
                .orElseThrow();
        driver.stop();
        driver.start();
        while (service(MadPort.class).local().isEmpty()) {
            Thread.sleep(1);
        }
    }

    public void records() throws InterruptedException {
        var table = service(SaClient.class).table(service(MadPort.class), Query.of(NodeRecord.TYPE));
        System.out.println(table.join().records().size() + " NodeRecords");
    }

    /** Finds the LIDs that round trips go to. */
    public void lids() throws InterruptedException {
        var walk = service(Discovery.class).start(service(MadPort.class), DiscoveryOptions.DEFAULT);
        lids = walk.result().join().topology().nodes().stream()
                .map(node -> node.mainPort().lid().value())
                .sorted()
                .map(Lid::of)
                .toList();
    }

    /** What mad-ceiling.c does: asks one LID after another for the PortCounters of port 1. */
    public void roundtrips(int window, int count) throws InterruptedException {
        var trips = new RoundTrips(service(MadPort.class).nonBlocking(), lids, window, count);
        trips.ask();
        trips.done.join();
    }

    private <S> S service(Class<S> type) throws InterruptedException {
        var tracker = new ServiceTracker<>(context, type, null);
        tracker.open();
        tracker.waitForService(0);
        tracker.close();
        return context.getService(context.getServiceReference(type));
    }

    /** After the first request everything happens on the port's loop. Any failure ends it. */
    private static final class RoundTrips {
        private static final Request<PortCounters> READ = Request.get(PortCounters.ofPort(1));

        final CompletableFuture<Void> done = new CompletableFuture<>();

        private final MadPort port;
        private final List<Lid> lids;
        private final int window;
        private final int count;
        private int sent;
        private int answered;

        RoundTrips(MadPort port, List<Lid> lids, int window, int count) {
            this.port = port;
            this.lids = lids;
            this.window = window;
            this.count = count;
        }

        void ask() {
            port.send(READ.to(lids.get(sent++ % lids.size()))).whenComplete(this::settled);
        }

        private void settled(PortCounters counters, Throwable failure) {
            if (failure != null) {
                done.completeExceptionally(failure);
            } else if (++answered == count) {
                done.complete(null);
            }
            while (sent < count && sent - answered < window && !done.isDone()) {
                ask();
            }
        }
    }
}
