package org.madrigal.monitor.internal.requests;

import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.monitor.internal.settings.Settings;
import org.madrigal.wire.Address;

/** What the monitor adds to each request of a sweep. */
public record Tuning(Settings settings, MadPort port, MKeyMap keys, ServiceLevels levels) {
    /** Gives a request the timeout and retries; an SMP its key, and any other its service level. */
    <T> Request<T> applyTo(Request<T> request) {
        DiscoveryOptions options = settings.discovery();
        Request<T> timed = request.within(options.timeout()).retries(options.retries());
        if (request.mad().madClass().isSmp()) {
            return keys.applyTo(timed.key(options.key()), port);
        }
        Address address = request.destination().orElseThrow();
        int level = levels.to(address.lid(), settings);
        return level == 0 ? timed : timed.toDefaultPartition(address.withServiceLevel(level));
    }
}
