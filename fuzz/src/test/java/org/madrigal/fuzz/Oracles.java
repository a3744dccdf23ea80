package org.madrigal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.madrigal.api.status.PortReport;
import org.madrigal.api.status.Traffic;
import org.madrigal.testkit.TestFabric;

/** What several targets check. */
public final class Oracles {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
    private static final List<String> ENDINGS =
            List.of("sent", "answered", "timed-out", "cancelled", "flushed", "failed");

    private Oracles() {}

    /** One line that cannot steer a terminal. */
    static void isPlain(String text) {
        assertThat(text).doesNotContainPattern(UNPRINTABLE);
    }

    /** A plain line that starts with the file, and that is ours: no exception's name, and no missing message. */
    public static void namesFile(String message, Object file) {
        isPlain(message);
        assertThat(message).startsWith(file.toString()).doesNotEndWith(": null").doesNotContain("(null)");
    }

    /** The device was never lost, no agent threw, each send has ended, and no queue holds anything. */
    public static void isAtRest(TestFabric fabric) {
        PortReport port = fabric.platform().ports().get(0);
        assertThat(port.state()).isEqualTo(PortReport.State.OPEN);
        assertThat(port.opens()).isOne();
        assertThat(fabric.drops()).doesNotContainKey("agent-failed");
        assertThat(port.queuePairs()).allMatch(qp -> qp.posted() == 0 && qp.deferred() == 0 && qp.received() == 0);
        for (Traffic traffic : List.of(port.traffic(), port.otherPorts())) {
            assertThat(ENDINGS.stream()
                            .mapToLong(ending -> traffic.counters().get("sends-" + ending))
                            .sum())
                    .as("sends that have ended")
                    .isEqualTo(traffic.counters().get("sends-posted"));
        }
    }
}
