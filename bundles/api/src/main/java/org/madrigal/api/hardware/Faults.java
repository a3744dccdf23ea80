package org.madrigal.api.hardware;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What can happen to a packet in an embedded fabric. Each chance is in percent, from 0 to 100, and is taken once for
 * the packet's whole way, however many links that has. Immutable: each method gives a changed copy.
 */
public final class Faults {
    public static final Faults NONE = new Faults(0, 0, 0, 0, Duration.ZERO);

    private static final Duration LONGEST_DELAY = Duration.ofMinutes(1);
    private static final Pattern DELAY = Pattern.compile("(\\d{1,12}(?:\\.\\d+)?) ?(ns|us|µs|ms|s)");

    private final double loss;
    private final double duplicate;
    private final double reorder;
    private final double busy;
    private final Duration delay;

    private Faults(double loss, double duplicate, double reorder, double busy, Duration delay) {
        this.loss = loss;
        this.duplicate = duplicate;
        this.reorder = reorder;
        this.busy = busy;
        this.delay = delay;
    }

    /** Reads a time with its unit, such as {@code 200us} or {@code 1.5ms}, or a bare 0. */
    public static Duration parseDelay(String text) {
        if (text.strip().equals("0")) {
            return Duration.ZERO;
        }
        Matcher parts = DELAY.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a delay such as 200us, 5ms or 1s");
        }
        double nanosPerUnit = switch (parts.group(2)) {
            case "s" -> 1e9;
            case "ms" -> 1e6;
            case "ns" -> 1;
            default -> 1e3;
        };
        return Duration.ofNanos(Math.round(Double.parseDouble(parts.group(1)) * nanosPerUnit));
    }

    /** The chance that a packet never arrives. */
    public double loss() {
        return loss;
    }

    /** The chance that a packet arrives twice. */
    public double duplicate() {
        return duplicate;
    }

    /** The chance that a packet is held back for up to a millisecond, so that later ones overtake it. */
    public double reorder() {
        return reorder;
    }

    /** The chance that a request is answered with Busy instead of reaching its agent. */
    public double busy() {
        return busy;
    }

    /** How long each packet is on its way. A round trip takes twice that. */
    public Duration delay() {
        return delay;
    }

    public Faults withLoss(double percent) {
        return new Faults(chance("loss", percent), duplicate, reorder, busy, delay);
    }

    public Faults withDuplicate(double percent) {
        return new Faults(loss, chance("duplicate", percent), reorder, busy, delay);
    }

    public Faults withReorder(double percent) {
        return new Faults(loss, duplicate, chance("reorder", percent), busy, delay);
    }

    public Faults withBusy(double percent) {
        return new Faults(loss, duplicate, reorder, chance("busy", percent), delay);
    }

    /** At most a minute. */
    public Faults withDelay(Duration time) {
        if (time.isNegative() || time.compareTo(LONGEST_DELAY) > 0) {
            throw new IllegalArgumentException("a delay must be from 0 to 60s");
        }
        return new Faults(loss, duplicate, reorder, busy, time);
    }

    public boolean isNone() {
        return loss == 0 && duplicate == 0 && reorder == 0 && busy == 0 && delay.isZero();
    }

    @Override
    public String toString() {
        return "loss %s%%, duplicate %s%%, reorder %s%%, busy %s%%, delay %s"
                .formatted(loss, duplicate, reorder, busy, delay);
    }

    private static double chance(String name, double percent) {
        if (!(percent >= 0 && percent <= 100)) {
            throw new IllegalArgumentException(name + " must be from 0 to 100 percent, not " + percent);
        }
        return percent;
    }
}
