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
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes one metric family at a time, so that a scrape of millions of series never holds them all. */
final class Families {
    private static final PrometheusTextFormatWriter FORMAT = PrometheusTextFormatWriter.create();

    private final OutputStream out;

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
        series.accept((labels, value) -> family.dataPoint(CounterSnapshot.CounterDataPointSnapshot.builder()
                .labels(labels)
                .value(value)
                .build()));
        write(family.build());
    }

    void gauge(String name, String help, Consumer<Series> series) throws IOException {
        GaugeSnapshot.Builder family = GaugeSnapshot.builder().name(name).help(help);
        series.accept((labels, value) -> family.dataPoint(GaugeSnapshot.GaugeDataPointSnapshot.builder()
                .labels(labels)
                .value(value)
                .build()));
        write(family.build());
    }

    /** The library adds {@code _info} to the name. */
    void info(String name, String help, Stream<Labels> series) throws IOException {
        InfoSnapshot.Builder family = InfoSnapshot.builder().name(name).help(help);
        series.forEach(labels -> family.dataPoint(new InfoSnapshot.InfoDataPointSnapshot(labels)));
        write(family.build());
    }

    void write(MetricSnapshot family) throws IOException {
        FORMAT.write(out, MetricSnapshots.of(family));
    }
}
