package org.madrigal.monitor.internal.requests;

import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.monitor.internal.settings.Settings;

/** What the monitor adds to each request of a sweep. */
public record Tuning(Settings settings, MadPort port, MKeyMap keys) {
    /** Gives a request the timeout and retries, and an SMP its key. */
    <T> Request<T> applyTo(Request<T> request) {
        DiscoveryOptions options = settings.discovery();
        Request<T> timed = request.within(options.timeout()).retries(options.retries());
        return request.mad().madClass().isSmp() ? keys.applyTo(timed.key(options.key()), port) : timed;
    }
}
