package org.madrigal.itests.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** What one contender took in each round, in seconds. */
final class Samples {
    private final List<Double> sorted = new ArrayList<>();

    void add(double sample) {
        sorted.add(sample);
        Collections.sort(sorted);
    }

    double median() {
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    /** The median, and the range in brackets. */
    String seconds() {
        return String.format(Locale.ROOT, "%.2f s (%.2f to %.2f)", median(), least(), most());
    }

    String millis() {
        return String.format(Locale.ROOT, "%.1f ms (%.1f to %.1f)", 1e3 * median(), 1e3 * least(), 1e3 * most());
    }

    /** For samples that are no times. */
    String whole(String unit) {
        return String.format(Locale.ROOT, "%.0f %s (%.0f to %.0f)", median(), unit, least(), most());
    }

    /** Times as thousands a second, where each round did so many things. */
    String rate(int count) {
        double thousands = count / 1e3;
        return String.format(
                Locale.ROOT,
                "%,.0f k/s (%,.0f to %,.0f)",
                thousands / median(),
                thousands / most(),
                thousands / least());
    }

    private double least() {
        return sorted.get(0);
    }

    private double most() {
        return sorted.get(sorted.size() - 1);
    }
}
