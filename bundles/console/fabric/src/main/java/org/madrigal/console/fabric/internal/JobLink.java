package org.madrigal.console.fabric.internal;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.monitor.End;

/**
 * One direction of a link that a job's paths use. A rate is null if it could not be read.
 *
 * @param paths how many of the paths between the job's adapters cross it
 * @param demand the share of its capacity that the job needs when each adapter sends evenly to all others at full rate
 * @param errors a second, at either end
 * @param waitTicks the growth of PortXmitWait a second
 * @param load the share of its capacity that all traffic uses now
 * @param findings those of the cable
 */
record JobLink(
        End from,
        End to,
        long paths,
        double demand,
        @Nullable Double errors,
        @Nullable Double waitTicks,
        @Nullable Double load,
        List<FindingJson> findings) {
    static final Comparator<JobLink> WORST_FIRST = Comparator.comparingInt(JobLink::rank)
            .thenComparingDouble(link -> orZero(link.errors))
            .thenComparingDouble(link -> orZero(link.waitTicks))
            .thenComparingDouble(JobLink::demand)
            .thenComparingDouble(link -> orZero(link.load))
            .reversed()
            .thenComparing(link -> link.from.name())
            .thenComparingInt(link -> link.from.port());

    private static final double BOTTLENECK = 1.05;
    private static final double FULL = 0.9;

    /** Whether it may slow the job. */
    boolean suspect() {
        return !findings.isEmpty() || hasCounted() || demand > BOTTLENECK || orZero(load) > FULL;
    }

    boolean hasCounted() {
        return orZero(errors) > 0 || orZero(waitTicks) > 0;
    }

    /** For a fabric simulated from a dump, whose zeros say nothing of the real one. */
    JobLink withoutRates() {
        return new JobLink(from, to, paths, demand, null, null, null, findings);
    }

    private int rank() {
        return findings.stream()
                .mapToInt(finding -> finding.severity().equals("critical") ? 2 : 1)
                .max()
                .orElse(0);
    }

    private static double orZero(@Nullable Double rate) {
        return rate == null ? 0 : rate;
    }
}
