package org.madrigal.api.status;

import java.time.Duration;
import java.util.Map;
import org.madrigal.wire.MadClass;
import org.osgi.annotation.versioning.ProviderType;

/** Counts since a port was configured. Names are in lower case with hyphens, and later releases may add some. */
@ProviderType
public interface Traffic {
    /** Packets sent and received, requests, retries, timeouts and the like. */
    Map<String, Long> counters();

    /** Dropped packets by reason. A reason that never applied is left out. */
    Map<String, Long> drops();

    /** From a request's first try to its response. */
    Map<MadClass, Latency> latencies();

    /** A distribution, good to two significant digits. */
    @ProviderType
    interface Latency {
        long count();

        /** The time that so many percent, from 0 to 100, took at most. 100 gives the maximum. */
        Duration percentile(double percent);
    }
}
