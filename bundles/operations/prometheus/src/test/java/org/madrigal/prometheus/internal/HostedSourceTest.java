package org.madrigal.prometheus.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.prometheus.metrics.model.snapshots.Labels;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.madrigal.api.metrics.MetricSource;
import org.madrigal.api.metrics.Metrics;

class HostedSourceTest {
    @Test
    void valuesOfLabelsStayText() throws IOException {
        assertThat(scrape(hosted(metrics -> {
                    metrics.counter("reads_total", "Reads", "node").add(3, "a\"} 1\nb");
                    metrics.gauge("heat", "Heat").add(-1.5);
                })))
                .contains("reads_total{node=\"a\\\"} 1\\nb\"} 3.0\n", "# TYPE heat gauge\nheat -1.5\n");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                fault(
                        "'my metric' is no name",
                        metrics -> metrics.gauge("my metric", "").add(1)),
                fault(
                        "x has 1 labels, and got 0",
                        metrics -> metrics.gauge("x", "", "node").add(1)),
                fault(
                        "the name ours_total is taken",
                        metrics -> metrics.gauge("ours_total", "").add(1)),
                fault(
                        "the name sound is taken",
                        metrics -> metrics.gauge("sound", "").add(1)),
                fault(
                        "the name madrigal_problem is taken",
                        metrics -> metrics.gauge("madrigal_problem", "").add(1)),
                fault("Duplicate labels", metrics -> {
                    Metrics.Family twice = metrics.gauge("x", "");
                    twice.add(1);
                    twice.add(2);
                }),
                fault("NoClassDefFoundError", metrics -> {
                    throw new NoClassDefFoundError("gone");
                }));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultySourceGivesNothingAndIsNamedUntilItWorks(String cause, MetricSource faulty) throws IOException {
        var broken = new AtomicBoolean(true);
        HostedSource source = hosted(metrics -> {
            metrics.gauge("sound", "").add(1);
            if (broken.get()) {
                faulty.collect(metrics);
            }
        });

        assertThat(scrape(source)).contains("ours_total 1.0").doesNotContain("sound");
        assertThat(source.problem().orElseThrow().cause()).contains(cause);

        broken.set(false);
        assertThat(scrape(source)).contains("sound 1.0");
        assertThat(source.problem()).isEmpty();
    }

    @Test
    void aSourceThatHangsIsNotCalledAgain() throws IOException {
        var calls = new AtomicInteger();
        var release = new Semaphore(0);
        HostedSource source = hosted(metrics -> {
            calls.incrementAndGet();
            release.acquireUninterruptibly();
        });

        scrape(source);
        scrape(source);
        release.release();

        assertThat(calls).hasValue(1);
        assertThat(source.problem().orElseThrow().cause()).endsWith("collect() did not return within 3 s");
    }

    private static Arguments fault(String cause, MetricSource source) {
        return Arguments.of(cause, source);
    }

    private static HostedSource hosted(MetricSource source) {
        return new HostedSource(source, "com.example", "example.jar");
    }

    private static String scrape(HostedSource source) throws IOException {
        var out = new ByteArrayOutputStream();
        var families = new Families(out);
        families.counter("ours", "", series -> series.add(Labels.EMPTY, 1));
        source.write(families);
        return out.toString(UTF_8);
    }
}
