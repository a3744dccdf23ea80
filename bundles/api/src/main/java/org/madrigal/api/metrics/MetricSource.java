package org.madrigal.api.metrics;

import org.osgi.annotation.versioning.ConsumerType;

/** A whiteboard service that adds metrics to each scrape. */
@ConsumerType
@FunctionalInterface
public interface MetricSource {
    /**
     * Gives the values that are at hand, and sends no MAD. It runs on a worker, and at the same time for several scrapers. If it
     * throws, takes longer than 3 s or uses a name that is taken, the scrape has none of its metrics and names it as a problem.
     */
    void collect(Metrics metrics);
}
