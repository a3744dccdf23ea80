package org.madrigal.client.discovery;

import java.time.Duration;

/** How a {@link Discovery} goes about it. Immutable: start from {@link #DEFAULT}, and each method gives a copy. */
public final class DiscoveryOptions {
    public static final int MAX_WINDOW = 256;

    /** A window of 32, three tries of a second each, no M_Key, and the PortInfo of every port. */
    public static final DiscoveryOptions DEFAULT =
            new DiscoveryOptions(32, Duration.ofSeconds(1), 2, 0, true, false, false, false);

    private final int window;
    private final Duration timeout;
    private final int retries;
    private final long key;
    private final boolean everyPortInfo;
    private final boolean crossCheck;
    private final boolean persistent;
    private final boolean stopOnChange;

    private DiscoveryOptions(
            int window,
            Duration timeout,
            int retries,
            long key,
            boolean everyPortInfo,
            boolean crossCheck,
            boolean persistent,
            boolean stopOnChange) {
        this.stopOnChange = stopOnChange;
        if (window < 1 || window > MAX_WINDOW) {
            throw new IllegalArgumentException("discovery keeps 1 to " + MAX_WINDOW + " SMPs in flight, not " + window);
        }
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("discovery needs a timeout above zero");
        }
        if (retries < 0) {
            throw new IllegalArgumentException("the number of retries cannot be " + retries);
        }
        this.window = window;
        this.timeout = timeout;
        this.retries = retries;
        this.key = key;
        this.everyPortInfo = everyPortInfo;
        this.crossCheck = crossCheck;
        this.persistent = persistent;
    }

    /**
     * The most SMPs in flight, from 1 to {@link #MAX_WINDOW}. Where switches can drop them, the port keeps fewer
     * in flight.
     */
    public DiscoveryOptions withWindow(int smps) {
        return new DiscoveryOptions(smps, timeout, retries, key, everyPortInfo, crossCheck, persistent, stopOnChange);
    }

    /** How long each try waits, which must be above zero. */
    public DiscoveryOptions withTimeout(Duration each) {
        return new DiscoveryOptions(window, each, retries, key, everyPortInfo, crossCheck, persistent, stopOnChange);
    }

    /** How often a silent node is asked again. */
    public DiscoveryOptions withRetries(int count) {
        return new DiscoveryOptions(window, timeout, count, key, everyPortInfo, crossCheck, persistent, stopOnChange);
    }

    /** The M_Key of the ports that the {@link MKeySource} has none for. */
    public DiscoveryOptions withKey(long mKey) {
        return new DiscoveryOptions(
                window, timeout, retries, mKey, everyPortInfo, crossCheck, persistent, stopOnChange);
    }

    /**
     * With {@code false}, only one end of a link between switches is asked for its PortInfo, and the other gets the
     * same rate and no {@link org.madrigal.topology.Port#info}. In a fat tree that saves a sixth of the SMPs.
     */
    public DiscoveryOptions withEveryPortInfo(boolean every) {
        return new DiscoveryOptions(window, timeout, retries, key, every, crossCheck, persistent, stopOnChange);
    }

    /**
     * With {@code true}, a link to a switch that is already known is also probed from that switch. That takes one more
     * SMP for most links between switches, and tells apart two switches with one GUID whatever their ports.
     */
    public DiscoveryOptions withCrossCheck(boolean check) {
        return new DiscoveryOptions(window, timeout, retries, key, everyPortInfo, check, persistent, stopOnChange);
    }

    /**
     * With {@code true}, a silent node is asked up to six times as often, for as long as the loss that the walk has measured
     * could explain its silence. On a large fabric that loses nothing, that is no more often.
     */
    public DiscoveryOptions withPersistence(boolean persist) {
        return new DiscoveryOptions(window, timeout, retries, key, everyPortInfo, crossCheck, persist, stopOnChange);
    }

    /**
     * With {@code true}, each timeout is followed by one SMP to what had answered on its way. If that has gone too, the fabric has
     * changed, and the walk fails with that timeout instead of waiting for all that is cut off.
     */
    public DiscoveryOptions withStopOnChange(boolean stop) {
        return new DiscoveryOptions(window, timeout, retries, key, everyPortInfo, crossCheck, persistent, stop);
    }

    public boolean stopOnChange() {
        return stopOnChange;
    }

    public boolean persistent() {
        return persistent;
    }

    public boolean crossCheck() {
        return crossCheck;
    }

    public int window() {
        return window;
    }

    public Duration timeout() {
        return timeout;
    }

    public int retries() {
        return retries;
    }

    public long key() {
        return key;
    }

    public boolean everyPortInfo() {
        return everyPortInfo;
    }
}
