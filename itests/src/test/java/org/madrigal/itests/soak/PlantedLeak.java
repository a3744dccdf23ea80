package org.madrigal.itests.soak;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.wiring.BundleWiring;

/** Runs inside the distribution as a bundle, to show that the soak can fail: each stop of a bundle leaves something. */
public final class PlantedLeak implements BundleActivator {
    private final Queue<Object> kept = new ConcurrentLinkedQueue<>();

    @Override
    public void start(BundleContext context) {
        Path anyFile = Path.of(context.getProperty("karaf.data"), "pid");
        context.addBundleListener((SynchronousBundleListener) event -> {
            if (event.getType() == BundleEvent.STOPPING) {
                leak(event.getBundle(), anyFile);
            }
        });
    }

    private void leak(Bundle bundle, Path file) {
        kept.add(bundle.adapt(BundleWiring.class).getClassLoader());
        try {
            kept.add(FileChannel.open(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        var thread = new Thread(new Semaphore(0)::acquireUninterruptibly, "planted leak");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void stop(BundleContext context) {}
}
