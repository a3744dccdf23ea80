package org.madrigal.itests.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Madrigal;

/** The console on the demo fabric, which has no subnet administrator. */
class EmbeddedConsoleIT {
    private final Madrigal madrigal = Madrigal.shared();

    private static String field(String name, String output) {
        Matcher value = Pattern.compile("(?m)^" + name + ":\\.+(.*)$").matcher(output);
        assertThat(value.find()).as("%s in %s", name, output).isTrue();
        return value.group(1);
    }

    private String neighbour(String operation, String field) {
        return field(field, madrigal.output("smpquery -D " + operation + " 0,1"));
    }

    @Test
    void ibpingGetsAnAnswerFromASimulatedNode() {
        String lid = neighbour("portinfo", "Lid");

        assertThat(madrigal.output("ibping -c 1 " + lid))
                .startsWith("Pong from " + neighbour("nodedesc", "Node Description") + " (Lid " + lid + "): time ");
        assertThat(madrigal.output("ibping -fc100 " + lid))
                .contains("100 packets transmitted, 100 received, 0% packet loss")
                .doesNotContain("Pong");
    }

    @Test
    void aGuidIsFoundWithNoSubnetAdministrator() {
        String guid = neighbour("nodeinfo", "PortGuid");

        assertThat(field("PortGuid", madrigal.output("smpquery -G nodeinfo " + guid)))
                .isEqualTo(guid);
    }

    @Test
    void aCombinedRouteReachesWhatTheDirectedOneDoes() {
        String combined = madrigal.output("smpquery -c nodeinfo " + neighbour("portinfo", "Lid") + " 0,2");

        assertThat(field("Guid", combined)).isEqualTo(field("Guid", madrigal.output("smpquery -D nodeinfo 0,1,2")));
    }

    @Test
    void thePlatformReportsOnItself() {
        madrigal.output("perfquery");

        assertThat(madrigal.output("mad:ports")).containsPattern("sim: +\\| open, simulated \\| 1 ");
        assertThat(madrigal.output("mad:agents -v")).contains("ping: claims 0x32/0x001405 Get(0x0000)");
        assertThat(madrigal.output("mad:stats")).contains("Other nodes").containsPattern("\nPM +\\| \\d+");
        assertThat(madrigal.output("mad:stats --json")).contains("\"p99\"");
    }

    @Test
    void aStoppedServiceTakesNoOtherCommandAway() {
        madrigal.output("bundle:stop org.madrigal.client.pm");
        try {
            assertThat(madrigal.exec("perfquery").failureLine())
                    .contains("the PerformanceClient service is not running");
            assertThat(madrigal.output("smpquery -D nodeinfo 0")).startsWith("# Node info");
        } finally {
            madrigal.output("bundle:start org.madrigal.client.pm");
        }
        assertThat(madrigal.output("perfquery")).startsWith("# Port counters");
    }
}
