package org.madrigal.itests.soak;

import java.util.List;

/** What must stay level, and by how much late samples may exceed early ones. */
enum Gauge {
    HEAP("Heap, KiB", 2048),
    METASPACE("Metaspace, KiB", 1024),
    CLASSES("Classes", 100),
    THREADS("Threads", 3),
    DESCRIPTORS("Descriptors", 3);

    /** The first quarter of the samples is warm-up. Early is the median of the second quarter, and late of the last. */
    static final int SAMPLES = 12;

    private static final String ROW = "%-15s %8s %8s %7s %10s  %s";
    static final String HEADING = ROW.formatted("Gauge", "Early", "Late", "Growth", "Tolerance", "");

    final String title;
    private final long tolerance;

    Gauge(String title, long tolerance) {
        this.title = title;
        this.tolerance = tolerance;
    }

    /** The samples are the lines of the {@link Sampler}. */
    boolean isLevel(List<String> samples) {
        return late(samples) - early(samples) <= tolerance;
    }

    String row(List<String> samples) {
        long early = early(samples);
        long late = late(samples);
        return ROW.formatted(title, early, late, late - early, tolerance, isLevel(samples) ? "level" : "GROWS");
    }

    private long early(List<String> samples) {
        return median(samples.subList(SAMPLES / 4, SAMPLES / 2));
    }

    private long late(List<String> samples) {
        return median(samples.subList(SAMPLES * 3 / 4, SAMPLES));
    }

    private long median(List<String> samples) {
        return samples.stream()
                .mapToLong(line -> Long.parseLong(line.split("\t")[ordinal()]))
                .sorted()
                .toArray()[samples.size() / 2];
    }
}
