package org.madrigal.web.internal;

import static java.time.Instant.ofEpochSecond;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class GapsTest {
    @Test
    void aSingleMissedSweepIsAGap() {
        assertThat(sweepsAt(0, 15, 20, 30, 45).between(ofEpochSecond(15), ofEpochSecond(30)))
                .isTrue();
    }

    @Test
    void aPauseOfAllSweepsIsAGap() {
        assertThat(sweepsAt(0, 15, 45).between(ofEpochSecond(15), ofEpochSecond(45)))
                .isTrue();
    }

    @Test
    void aLateSweepAndOneOnDemandLeaveNoGap() {
        Gaps gaps = sweepsAt(0, 15, 16, 31, 55, 70);

        assertThat(gaps.between(ofEpochSecond(0), ofEpochSecond(15))).isFalse();
        assertThat(gaps.between(ofEpochSecond(31), ofEpochSecond(55))).isFalse();
    }

    private static Gaps sweepsAt(long... seconds) {
        return new Gaps(LongStream.of(seconds).mapToObj(Instant::ofEpochSecond).toList());
    }
}
