package org.madrigal.runtime.internal.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    private static final Instant NOW = Instant.parse("2026-03-10T12:00:00Z");

    @ParameterizedTest
    @CsvSource({
        "90s, 2026-03-10T11:58:30Z",
        "1d12h, 2026-03-09T00:00:00Z",
        "' 2 H ', 2026-03-10T10:00:00Z",
        "2026-03-01T08:00Z, 2026-03-01T08:00:00Z",
        "2026-03-01 08:00:05+01:00, 2026-03-01T07:00:05Z",
        "2026-03-01T08:00:05.125Z, 2026-03-01T08:00:05.125Z"
    })
    void aSpanOrATimeIsRead(String text, Instant meant) {
        assertThat(Times.past(text, NOW)).isEqualTo(meant);
    }

    @Test
    void aDateAloneIsMidnightOnThisMachine() {
        assertThat(Times.future("2026-04-01", NOW))
                .isEqualTo(LocalDate.of(2026, 4, 1)
                        .atStartOfDay(ZoneId.systemDefault())
                        .toInstant());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "2", "-2h", "1.5h", "2w", "1M", "2026-02-30", "01.03.2026", "99999999999d"})
    void anythingElseIsRefusedWithExamples(String text) {
        assertThatThrownBy(() -> Times.future(text, NOW))
                .hasMessageContaining("'" + text + "' is neither a span such as");
    }
}
