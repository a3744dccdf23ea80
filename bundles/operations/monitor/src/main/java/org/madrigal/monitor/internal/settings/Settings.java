package org.madrigal.monitor.internal.settings;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.wire.Unsigned;

/**
 * A configuration that has been checked.
 *
 * @param interval zero for no background sweeps
 * @param serviceLevel empty for that of each path, from the SA
 * @param keep how long what has left the fabric is remembered
 * @param discovery also holds the window, timeout, retries and M_Key of every other request, and prints none of them
 */
public record Settings(
        Duration interval,
        Duration discoveryInterval,
        DiscoveryOptions discovery,
        int rate,
        OptionalInt serviceLevel,
        Shard shard,
        boolean clearCounters,
        Thresholds thresholds,
        Duration keep,
        int history,
        int events) {
    /** With no container: the defaults, but for these values by the names of {@link Configuration}'s methods. */
    public static Settings of(Map<String, Object> values, boolean background) {
        var configuration = (Configuration) Proxy.newProxyInstance(
                Configuration.class.getClassLoader(),
                new Class<?>[] {Configuration.class},
                (proxy, key, none) -> values.getOrDefault(key.getName(), key.getDefaultValue()));
        return of(configuration, background);
    }

    public static Settings of(Configuration from, boolean background) {
        if (!from._problem().isEmpty()) {
            throw new IllegalArgumentException(from._problem());
        }
        Duration interval = seconds(from.intervalSeconds());
        return new Settings(
                background ? interval : Duration.ZERO,
                seconds(from.discoveryIntervalSeconds()),
                DiscoveryOptions.DEFAULT
                        .withWindow(from.window())
                        .withTimeout(seconds(from.timeoutSeconds()))
                        .withRetries(from.retries())
                        .withKey(Unsigned.parse(".mKey", from._mKey()))
                        .withCrossCheck(true)
                        .withPersistence(true),
                from.rate(),
                from.serviceLevel().equalsIgnoreCase("sa")
                        ? OptionalInt.empty()
                        : OptionalInt.of(Integer.parseInt(from.serviceLevel())),
                Shard.parse(from.shard()),
                from.clearCounters(),
                new Thresholds(
                        new Thresholds.Count(from.errors(), seconds(from.errorWindowSeconds())),
                        new Thresholds.Count(from.flaps(), seconds(from.flapWindowSeconds())),
                        from.congestion(),
                        seconds(from.inactiveSeconds()),
                        from.lossPercent()),
                Duration.ofDays(from.keepDays()),
                from.history(),
                from.events());
    }

    public boolean background() {
        return !interval.isZero();
    }

    private static Duration seconds(double value) {
        return Duration.ofNanos(Math.round(value * 1e9));
    }
}
