package org.madrigal.prometheus.internal;

import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.metrics.MetricSource;
import org.madrigal.runtime.internal.hosting.CallFailedException;
import org.madrigal.runtime.internal.hosting.TimedCall;
import org.madrigal.runtime.internal.log.RateLimitedLog;

/** A published source of metrics, and why its last collection failed. */
final class HostedSource {
    private static final RateLimitedLog LOG = new RateLimitedLog(HostedSource.class);

    private final MetricSource source;
    private final String bundle;
    private final String location;
    private final Set<Thread> collecting = ConcurrentHashMap.newKeySet();
    private volatile @Nullable String failure;

    HostedSource(MetricSource source, String bundle, String location) {
        this.source = source;
        this.bundle = bundle;
        this.location = location;
    }

    /** Writes all of the source's metrics, or none. */
    void write(Families families) throws IOException {
        if (failure != null && !collecting.isEmpty()) {
            // A call that hangs must not cost every scrape its time and a further thread.
            return;
        }
        List<MetricSnapshot> collected;
        try {
            collected = TimedCall.call("collect()", source, () -> collect(families.names()));
        } catch (CallFailedException e) {
            failure = "the metrics of " + source.getClass().getName() + " are left out: " + e.getMessage();
            LOG.warn(bundle + ": " + failure);
            return;
        }
        failure = null;
        for (MetricSnapshot family : collected) {
            families.write(family);
        }
    }

    Optional<InstanceProblem> problem() {
        return Optional.ofNullable(failure)
                .map(cause -> new InstanceProblem(InstanceProblem.Kind.FAILED_BUNDLE, bundle, location, cause));
    }

    private List<MetricSnapshot> collect(Set<String> taken) {
        collecting.add(Thread.currentThread());
        try {
            List<MetricSnapshot> collected = CollectedMetrics.of(source);
            for (MetricSnapshot family : collected) {
                Set<String> names = Families.namesOf(family);
                if (!Collections.disjoint(taken, names) || names.contains(Exposition.PROBLEM)) {
                    throw new IllegalArgumentException(
                            "the name " + family.getMetadata().getName() + " is taken");
                }
                taken.addAll(names);
            }
            return collected;
        } finally {
            collecting.remove(Thread.currentThread());
        }
    }
}
