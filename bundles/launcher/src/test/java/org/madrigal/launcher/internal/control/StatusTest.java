package org.madrigal.launcher.internal.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.madrigal.launcher.internal.control.Status.Section;

class StatusTest {
    private static final Instant SWEPT = Instant.parse("2026-01-02T03:04:05.678Z");
    private static final Status STATUS = new Status(
            Status.State.RUNNING,
            "/home",
            Optional.empty(),
            Optional.of(42L),
            Optional.of("0.2.0"),
            Section.of(List.of(
                    new Status.Port("sim:", "open", true, Optional.empty()),
                    new Status.Port("verbs:", "down", false, Optional.of("no\nadapter\u0007")))),
            Section.of(List.of(
                    new Status.Sweep("sim:", Optional.of(SWEPT), Optional.of("timed out"), List.of("disk full")))),
            Section.of(List.of()),
            Section.of(List.of("org.madrigal.http")),
            new Section<>(List.of(new Status.Problem("bad-setting", "a", "a.cfg", "no number")), Optional.of("hung")),
            Section.unknown("not running"));

    @Test
    void theTextHasALineForEachItemAndSaysWhatIsUnknown() {
        assertThat(StatusText.of(STATUS, SWEPT.plusSeconds(7)))
                .doesNotContain("\u0007")
                .containsSubsequence(
                        "State:          running\n",
                        "Ports:          sim: is open, simulated\n                verbs: is down: no adapter",
                        "sim: was swept at 2026-01-02T03:04:05Z, 7 s ago; the last try failed: timed out; disk full\n",
                        "Failed bundles: none\n",
                        "Left stopped:   org.madrigal.http\n",
                        "Bad settings:   a.cfg: no number\n                others unknown: hung\n",
                        "Refused jars:   unknown: not running\n");
    }

    @Test
    void inJsonAListThatWasNotSeenIsNullAndNotEmpty() throws IOException {
        assertThat(StatusJson.of(STATUS).replaceAll("\\s", ""))
                .contains(
                        "\"pid\":42",
                        "\"problem\":\"no\\nadapter\\u0007\"",
                        "\"failedBundles\":[]",
                        "\"refusedJars\":null",
                        "\"unknown\":{\"badSettings\":\"hung\",\"refusedJars\":\"notrunning\"}");
    }
}
