package org.madrigal.itests.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** The walk through docs/acceptance.md, on a real pod's dump and with stock OpenSM. */
class AcceptanceIT {
    private static final Path MANUAL = Folders.CHECKOUT.resolve("docs/acceptance.md");

    @AutoClose
    private final Madrigal madrigal = Madrigal.inNewHome();

    @Test
    void eachCommandDoesWhatTheManualSays() throws IOException {
        Files.copy(
                Folders.shared("topologies/dgx-ndr-622.topo"), madrigal.folder().resolve("pod.topo"));
        Files.writeString(madrigal.folder().resolve("cables.csv"), """
                A-Node,A-Port,Z-Node,Z-Port
                B09-P1-IBLEAF-03-08,1,b08-p1-dgx-08-c01,HCA-5
                B09-P1-IBLEAF-04-08,1,b08-p1-dgx-08-c01,HCA-6
                """);
        Map<String, String> printed = new HashMap<>();
        for (String line : block("sh")) {
            Outcome outcome = Child.run(shell(line));
            assertThat(outcome.status()).as("%s: %s", line, outcome).isEqualTo(line.contains("# exits with 1") ? 1 : 0);
            printed.put(line.split(" ")[1], outcome.out());
        }

        assertThat(printed.get("fabric:check").lines()).hasSizeLessThan(55).containsSequence(block("text"));
        assertThat(printed.get("fabric:check"))
                .startsWith("FAIL")
                .contains(
                        "(69 in all): it has its factory name",
                        "14 uplinks, where its like have 18",
                        "warning credit-loop",
                        "warning wrong-rail",
                        "warning plan-mismatch",
                        "a dump has no counters")
                .doesNotContain("only the simulator's");
        assertThat(Files.readAllLines(madrigal.folder().resolve("touch.csv")))
                .hasSize(1 + 26 + 2)
                .filteredOn(row -> row.contains("b08-p1-dgx-08-c01"))
                .hasSize(2)
                .allMatch(row -> row.contains("wrong-rail") && row.contains("plan-mismatch"));
        assertThat(madrigal.folder().resolve("report.html"))
                .content()
                .contains("missing-leaf")
                .doesNotContain("src=", "href=");
        assertThat(printed.get("fabric:routes")).contains("Credit loops");
        assertThat(printed.get("fabric:job")).startsWith("18 hosts with 72 adapters");
    }

    /** With the launcher, OpenSM and its libraries on the paths. */
    private ProcessBuilder shell(String line) {
        ProcessBuilder builder = Attached.to(madrigal).command();
        builder.environment()
                .merge(
                        "PATH",
                        Path.of(builder.command().get(0)).getParent().toString(),
                        (path, bin) -> bin + ":" + path);
        // So that no busy machine makes a MAD time out.
        return builder.command(
                "sh", "-c", line.replace("opensm --once", "opensm --once --timeout " + Attached.TIMEOUT_MILLIS));
    }

    private static List<String> block(String language) throws IOException {
        return Files.readAllLines(MANUAL).stream()
                .dropWhile(line -> !line.equals("```" + language))
                .skip(1)
                .takeWhile(line -> !line.equals("```"))
                .toList();
    }
}
