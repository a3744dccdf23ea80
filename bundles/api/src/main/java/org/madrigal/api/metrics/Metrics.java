package org.madrigal.api.metrics;

import org.osgi.annotation.versioning.ProviderType;

/** Takes one source's metrics for one scrape, up to 1,000,000 series. Names are of letters, digits and underscores. */
@ProviderType
public interface Metrics {
    /** Starts a metric whose values go up and down. */
    Family gauge(String name, String help, String... labelNames);

    /** Starts a metric whose values only rise. Its name gets the ending {@code _total} if it lacks that. */
    Family counter(String name, String help, String... labelNames);

    /** The series of one metric. */
    @ProviderType
    interface Family {
        /** Adds a series, with a value for each of the label names. Those may be any text, and must differ between series. */
        void add(double value, String... labelValues);
    }
}
