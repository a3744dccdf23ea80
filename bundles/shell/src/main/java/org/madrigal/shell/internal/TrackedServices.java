package org.madrigal.shell.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.osgi.framework.BundleContext;
import org.osgi.util.tracker.ServiceTracker;

/** Holds the services of one run, and releases them at its end. */
final class TrackedServices implements Services, AutoCloseable {
    private static final long UPDATE_MILLIS = 3_000;

    private final BundleContext context;
    private final List<ServiceTracker<?, ?>> trackers = new ArrayList<>();

    TrackedServices(BundleContext context) {
        this.context = context;
    }

    @Override
    public <S> List<S> all(Class<S> type) {
        return List.copyOf(track(type).getTracked().values());
    }

    @Override
    public <S> Optional<S> await(Class<S> type) throws InterruptedException {
        return Optional.ofNullable(track(type).waitForService(UPDATE_MILLIS));
    }

    private <S> ServiceTracker<S, S> track(Class<S> type) {
        var tracker = new ServiceTracker<S, S>(context, type, null);
        trackers.add(tracker);
        tracker.open();
        return tracker;
    }

    @Override
    public void close() {
        trackers.forEach(ServiceTracker::close);
    }
}
