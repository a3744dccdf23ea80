package org.madrigal.launcher.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GcOverheadLimitTest {
    @ParameterizedTest
    @CsvSource({"5 90 99 95 97, true", "99 99 99, false", "99 99 99 40 99 99 99, false", "80 80 80 80 80, false"})
    void onlyFourSamplesInARowOfLittleButCollectingExceedIt(String percentages, boolean expected) {
        var overhead = new GcOverheadLimit.Overhead();
        long millis = 0;
        long collecting = 0;
        boolean exceeded = false;

        for (String percent : percentages.split(" ")) {
            millis += 100;
            collecting += Integer.parseInt(percent);
            exceeded |= overhead.isExceeded(millis, collecting);
        }

        assertThat(exceeded).isEqualTo(expected);
    }
}
