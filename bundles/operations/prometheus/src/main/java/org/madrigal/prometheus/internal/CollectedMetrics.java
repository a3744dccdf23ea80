package org.madrigal.prometheus.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.madrigal.api.metrics.MetricSource;
import org.madrigal.api.metrics.Metrics;

/** One source's metrics, which are held until it is clear that all are sound. */
final class CollectedMetrics implements Metrics {
    static final int MAX_SERIES = 1_000_000;

    private static final Pattern NAME = Pattern.compile("[a-zA-Z_]\\w*");
    private static final String TOTAL = "_total";

    private final List<Supplier<MetricSnapshot>> families = new ArrayList<>();
    private int series;

    private CollectedMetrics() {}

    static List<MetricSnapshot> of(MetricSource source) {
        var metrics = new CollectedMetrics();
        source.collect(metrics);
        return metrics.build();
    }

    @Override
    public synchronized Family gauge(String name, String help, String... labelNames) {
        GaugeSnapshot.Builder family = GaugeSnapshot.builder().name(name).help(help);
        families.add(family::build);
        return checked(name, labelNames, (labels, value) -> family.dataPoint(Families.gaugePoint(labels, value)));
    }

    @Override
    public synchronized Family counter(String name, String help, String... labelNames) {
        String stem = name.endsWith(TOTAL) ? name.substring(0, name.length() - TOTAL.length()) : name;
        CounterSnapshot.Builder family = CounterSnapshot.builder().name(stem).help(help);
        families.add(family::build);
        return checked(name, labelNames, (labels, value) -> family.dataPoint(Families.counterPoint(labels, value)));
    }

    private synchronized List<MetricSnapshot> build() {
        return families.stream().map(Supplier::get).toList();
    }

    private Family checked(String name, String[] labelNames, Families.Series target) {
        Stream.concat(Stream.of(name), Stream.of(labelNames))
                .filter(NAME.asMatchPredicate().negate())
                .findFirst()
                .ifPresent(bad -> {
                    throw new IllegalArgumentException("'" + bad + "' is no name of letters, digits and underscores");
                });
        return (value, labelValues) -> {
            if (labelValues.length != labelNames.length) {
                throw new IllegalArgumentException(
                        name + " has " + labelNames.length + " labels, and got " + labelValues.length + " values");
            }
            // Two texts that UTF-8 cannot hold would become one series unnoticed.
            String[] written = Stream.of(labelValues)
                    .map(text -> new String(text.getBytes(UTF_8), UTF_8))
                    .toArray(String[]::new);
            add(target, Labels.of(labelNames, written), value);
        };
    }

    private synchronized void add(Families.Series target, Labels labels, double value) {
        if (++series > MAX_SERIES) {
            throw new IllegalArgumentException("a source has at most " + MAX_SERIES + " series");
        }
        target.add(labels, value);
    }
}
