package org.madrigal.web.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Tells where a port's history lacks samples: it missed a sweep, or the sweeps themselves paused. */
final class Gaps {
    /** More than a discovery delays a sweep, and less than a sweep that read no port leaves out. */
    private static final double INTERVALS_IN_A_PAUSE = 1.75;

    private final NavigableSet<Instant> sweeps;
    private final Duration longestInterval;

    Gaps(List<Instant> sweepTimes) {
        sweeps = new TreeSet<>(sweepTimes);
        List<Instant> times = List.copyOf(sweeps);
        List<Duration> intervals = IntStream.range(1, times.size())
                .mapToObj(i -> Duration.between(times.get(i - 1), times.get(i)))
                .sorted()
                .toList();
        Duration median = intervals.isEmpty() ? Duration.ZERO : intervals.get((intervals.size() - 1) / 2);
        longestInterval = Duration.ofMillis((long) (median.toMillis() * INTERVALS_IN_A_PAUSE));
    }

    /** Both times are among those of the sweeps. */
    boolean between(Instant earlier, Instant later) {
        return !later.equals(sweeps.higher(earlier))
                || Duration.between(earlier, later).compareTo(longestInterval) > 0;
    }
}
