package org.madrigal.monitor.internal;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.util.Locale;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.wire.Unsigned;

/**
 * A configuration that has been checked.
 *
 * @param interval zero for no background sweeps
 * @param discovery also holds the window, timeout, retries and M_Key of every other request, and prints none of them
 */
record Settings(
        Duration interval,
        Duration discoveryInterval,
        DiscoveryOptions discovery,
        int rate,
        Shard shard,
        boolean clearCounters,
        Threshold errors,
        Threshold flaps,
        double congestion,
        int history,
        int events) {
    private static final int WEEK = 7 * 24 * 3600;

    /** So many within so long. */
    record Threshold(int count, Duration window) {}

    static Settings of(Configuration from, boolean background) {
        Duration interval = seconds("intervalSeconds", from.intervalSeconds(), 0, WEEK);
        return new Settings(
                background ? interval : Duration.ZERO,
                seconds("discoveryIntervalSeconds", from.discoveryIntervalSeconds(), 0, WEEK),
                DiscoveryOptions.DEFAULT
                        .withWindow(count("window", from.window(), 1, DiscoveryOptions.MAX_WINDOW))
                        .withTimeout(seconds("timeoutSeconds", from.timeoutSeconds(), 0.001, 60))
                        .withRetries(count("retries", from.retries(), 0, 10))
                        .withKey(Unsigned.parse(".mKey", from._mKey()))
                        .withCrossCheck(true),
                count("rate", from.rate(), 0, Integer.MAX_VALUE),
                Shard.parse(from.shard()),
                from.clearCounters(),
                new Threshold(
                        count("errors", from.errors(), 1, Integer.MAX_VALUE),
                        seconds("errorWindowSeconds", from.errorWindowSeconds(), 1, WEEK)),
                new Threshold(
                        count("flaps", from.flaps(), 1, Integer.MAX_VALUE),
                        seconds("flapWindowSeconds", from.flapWindowSeconds(), 1, WEEK)),
                within("congestion", from.congestion(), 1, 1e15),
                count("history", from.history(), 0, 100_000),
                count("events", from.events(), 1, 100_000));
    }

    boolean background() {
        return !interval.isZero();
    }

    /** Gives a request the timeout and retries, and an SMP the key. */
    <T> Request<T> tune(Request<T> request) {
        Request<T> tuned = request.within(discovery.timeout()).retries(discovery.retries());
        return request.mad().madClass().isSmp() ? tuned.key(discovery.key()) : tuned;
    }

    private static Duration seconds(String key, double value, double least, double most) {
        return Duration.ofNanos(Math.round(within(key, value, least, most) * 1e9));
    }

    private static int count(String key, int value, int least, int most) {
        return (int) within(key, value, least, most);
    }

    private static double within(String key, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            var plain = new DecimalFormat("0.###", DecimalFormatSymbols.getInstance(Locale.ROOT));
            throw new IllegalArgumentException("%s must be from %s to %s, not %s"
                    .formatted(key, plain.format(least), plain.format(most), plain.format(value)));
        }
        return value;
    }
}
