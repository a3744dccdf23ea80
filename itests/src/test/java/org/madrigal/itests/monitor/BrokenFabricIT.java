package org.madrigal.itests.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** A broken fabric in the console. The monitor's own tests have each fault in detail. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BrokenFabricIT {
    private static final String LEAF = "leaf-03-02";

    @AutoClose
    private final Madrigal madrigal = Madrigal.inNewHome();

    @BeforeAll
    void start() throws IOException {
        madrigal.configure("org.madrigal.monitor.cfg", "inactiveSeconds = 0\nflaps = 100\n");
        madrigal.start("sim:fat-tree?k=8", "sim:fat-tree?k=8&sm=none").output("fabric:sweep");
    }

    @Test
    void noSubnetManagerAndALocalPortThatIsDownAreOneCriticalFindingEach() throws IOException {
        String unmanaged = " -C 'sim:fat-tree?k=8&sm=none'";
        madrigal.output("sim:link host-00001 1 down" + unmanaged);
        assertThat(kinds("fabric:sweep" + unmanaged)).containsExactly("local-port-down");
        assertThat(madrigal.exec("fabric:plan save" + unmanaged).err()).contains("no plan was saved");

        madrigal.output("sim:link host-00001 1 up" + unmanaged);
        assertThat(kinds("fabric:sweep" + unmanaged)).containsExactly("no-sm");
        assertThat(madrigal.exec("fabric:health --fail-on critical" + unmanaged).status())
                .isOne();
    }

    @Test
    void aDeadLeafIsListedAboveItsEffectsAndItsHostsFindItsEvents() throws IOException {
        onEachPort("down");
        madrigal.output("fabric:sweep");

        assertThat(madrigal.output("fabric:health"))
                .contains("8 down", "8 unseen", "5 findings (4 following from others)")
                .containsPattern(
                        "(?s)unreachable .*host-00037, host-00038, host-00039, host-00040(.*link-down.*effect of unreachable){4}");
        assertThat(json("fabric:events --node host-00039 --kind unreachable --since 1h")
                        .findValuesAsText("change"))
                .containsExactly("raised");
        assertThat(json("fabric:events --until 1h")).isEmpty();

        assertThat(madrigal.exec("fabric:health --fail-on critical").status()).isOne();
        int mute = json("fabric:mute " + LEAF + " --kind unreachable --for 2h --reason 'new PSU'")
                .at("/0/id")
                .asInt();
        assertThat(madrigal.output("fabric:health --fail-on warning")).containsPattern("muted until .*: new PSU");
        assertThat(madrigal.output("fabric:mute")).contains(LEAF, "new PSU");
        madrigal.output("fabric:unmute " + mute);

        assertThat(kinds("fabric:sweep --forget " + LEAF)).isEmpty();
        assertThat(json("fabric:events --node " + LEAF + " --kind unreachable")).hasSize(2);
        onEachPort("up");
        madrigal.output("fabric:sweep");
    }

    @Test
    void anAcceptedLinkFailsNoScriptUntilItGetsWorse() {
        madrigal.output("sim:link host-00005 1 --speed EDR", "fabric:sweep", "fabric:health --fail-on critical");
        assertThat(madrigal.exec("fabric:health --fail-on warning").status()).isOne();

        madrigal.output("fabric:accept host-00005 1 --reason 'EDR cable'", "fabric:health --fail-on warning");
        madrigal.output("sim:link host-00005 1 --speed FDR", "fabric:sweep");
        assertThat(madrigal.exec("fabric:health --fail-on warning").status()).isOne();
        madrigal.output("sim:link host-00005 1 repair", "fabric:sweep");
    }

    @Test
    void aStoppedManagerExplainsTheLinkThatItLeavesInactive() throws IOException {
        madrigal.output("sim:link host-00009 1 init", "bundle:stop org.madrigal.agent.sa");
        assertThat(json("fabric:sweep").path("findings"))
                .extracting(finding -> finding.path("kind").asText() + " "
                        + finding.at("/cause/kind").asText())
                .containsExactly("no-sm ", "inactive-link no-sm");

        madrigal.output("bundle:start org.madrigal.agent.sa", "sim:link host-00009 1 repair");
        await().atMost(Child.PATIENCE).until(() -> kinds("fabric:sweep").isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fabric:mute host-00002                                  | a mute needs an end and a reason
            fabric:mute host-00002 --for 2 --reason x               | '2' is neither a span
            fabric:mute host-00002 3 --for 2h --reason x            | has ports 1 to 1, not 3
            fabric:mute --for 2h --reason x                         | a mute needs a node or a kind
            fabric:mute --kind linkdown --for 2h --reason x         | link-down
            fabric:unmute 999                                       | no mute has the id 999
            fabric:accept host-00002 1 --reason x                   | left to accept
            fabric:events --node host-0002                          | similar names
            fabric:health --fail-on fatal                           | fatal
            fabric:sweep host-00002                                 | only --forget takes a node
            """, quoteCharacter = '"')
    void aMistakeIsNamed(String command, String message) {
        Outcome outcome = madrigal.exec(command);

        assertThat(outcome.status()).isNotZero();
        assertThat(outcome.err()).contains(message);
    }

    private void onEachPort(String action) {
        madrigal.output(IntStream.rangeClosed(1, 8)
                .mapToObj(port -> "sim:link " + LEAF + " " + port + " " + action)
                .toArray(String[]::new));
    }

    private List<String> kinds(String sweep) throws IOException {
        List<String> kinds = new ArrayList<>();
        json(sweep)
                .path("findings")
                .forEach(finding -> kinds.add(finding.path("kind").asText()));
        return kinds;
    }

    private JsonNode json(String command) throws IOException {
        return new ObjectMapper().readTree(madrigal.output(command + " --json"));
    }
}
