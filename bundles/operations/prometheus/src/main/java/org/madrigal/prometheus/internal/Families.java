package org.madrigal.prometheus.internal;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes one metric family at a time, so that a scrape of millions of series never holds them all. */
final class Families {
    private static final PrometheusTextFormatWriter FORMAT = PrometheusTextFormatWriter.create();

    private final OutputStream out;
    private final Set<String> names = new HashSet<>();

    /** Takes the series of one family. */
    interface Series {
        void add(Labels labels, double value);
    }

    Families(OutputStream out) {
        this.out = out;
    }

    /** The library adds {@code _total} to the name. */
    void counter(String name, String help, Consumer<Series> series) throws IOException {
        CounterSnapshot.Builder family = CounterSnapshot.builder().name(name).help(help);
        series.accept((labels, value) -> family.dataPoint(counterPoint(labels, value)));
        write(family.build());
    }

    void gauge(String name, String help, Consumer<Series> series) throws IOException {
        GaugeSnapshot.Builder family = GaugeSnapshot.builder().name(name).help(help);
        series.accept((labels, value) -> family.dataPoint(gaugePoint(labels, value)));
        write(family.build());
    }

    /** The library adds {@code _info} to the name. */
    void info(String name, String help, Stream<Labels> series) throws IOException {
        InfoSnapshot.Builder family = InfoSnapshot.builder().name(name).help(help);
        series.forEach(labels -> family.dataPoint(new InfoSnapshot.InfoDataPointSnapshot(labels)));
        write(family.build());
    }

    void write(MetricSnapshot family) throws IOException {
        names.addAll(namesOf(family));
        FORMAT.write(out, MetricSnapshots.of(family));
    }

    /** A copy of the names that have been written. */
    Set<String> names() {
        return new HashSet<>(names);
    }

    /** Its name without and with the ending that the library adds. */
    static Set<String> namesOf(MetricSnapshot family) {
        String name = family.getMetadata().getName();
        return family instanceof GaugeSnapshot
                ? Set.of(name)
                : Set.of(name, name + (family instanceof InfoSnapshot ? "_info" : "_total"));
    }

    static CounterSnapshot.CounterDataPointSnapshot counterPoint(Labels labels, double value) {
        return CounterSnapshot.CounterDataPointSnapshot.builder()
                .labels(labels)
                .value(value)
                .build();
    }

    static GaugeSnapshot.GaugeDataPointSnapshot gaugePoint(Labels labels, double value) {
        return GaugeSnapshot.GaugeDataPointSnapshot.builder()
                .labels(labels)
                .value(value)
                .build();
    }
}
