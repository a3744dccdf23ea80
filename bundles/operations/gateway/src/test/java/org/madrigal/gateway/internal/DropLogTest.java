package org.madrigal.gateway.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DropLogTest {
    @Test
    void aFloodOfDropsGivesAFewLinesEachSecond() {
        List<String> lines = new ArrayList<>();
        var log = new DropLog(0, lines::add);

        for (int millis = 0; millis < 2000; millis++) {
            log.note(millis * 1_000_000L, "at " + millis);
        }

        assertThat(lines)
                .hasSize(2 * DropLog.LINES_A_SECOND)
                .containsSequence("at 19 (further ones within this second are left out)", "at 1000");
    }
}
