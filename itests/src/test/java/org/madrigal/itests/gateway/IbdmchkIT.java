package org.madrigal.itests.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.peers.Ibdmchk;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** {@code fabric:routes} beside ibdmchk, on copies of real fabrics that stock OpenSM has routed. */
class IbdmchkIT {
    private static final String LAB = "lab-15";
    private static final String DGX = "dgx-ndr-622";

    private static Madrigal madrigal;

    @BeforeAll
    static void start() {
        madrigal = Madrigal.inNewHome().start(uri(LAB), uri(DGX));
    }

    @AfterAll
    static void stop() {
        if (madrigal != null) {
            madrigal.close();
        }
    }

    /** ftree refuses both fabrics, and leaves them to minhop. */
    @ParameterizedTest
    @CsvSource({
        "lab-15, minhop, false",
        "lab-15, updn, false",
        "dgx-ndr-622, minhop, true",
        "dgx-ndr-622, ftree, true",
        "dgx-ndr-622, dor, false"
    })
    void eachEnginesTablesGetTheSameVerdict(String fabric, String engine, boolean creditLoop) throws IOException {
        Ibdmchk peer = Ibdmchk.in(route(fabric, "-R", engine));
        JsonNode ours = routes(fabric);

        assertThat(ours.path("paths").asLong()).isEqualTo(peer.paths());
        assertThat(ours.path("missingPaths").asLong())
                .isEqualTo(peer.missingPaths())
                .isZero();
        assertThat(peer.hasCreditLoop())
                .contains(creditLoop)
                .contains(!ours.path("creditLoops").isEmpty());
        for (JsonNode step : ours.at("/creditLoops/0")) {
            assertThat(trace(fabric, step.path("example")).out())
                    .as("the example of %s", step)
                    .containsPattern(
                            "\\{" + step.at("/exit/node").asText() + "}.*\\n\\[" + step.at("/exit/port") + "] ");
        }
    }

    @Test
    void updnWithEverySpineAsARootLeavesTheSamePathsMissing() throws IOException {
        List<String> spines = Files.readAllLines(file(DGX)).stream()
                .filter(line -> line.matches("Switch.*IBSPINE.*"))
                .map(line -> line.replaceFirst(".*\"S-(\\w+)\".*", "0x$1"))
                .toList();
        Path roots = Files.write(madrigal.folder().resolve("roots"), spines);
        Ibdmchk peer = Ibdmchk.in(route(DGX, "-R", "updn", "-a", roots.toString()));
        JsonNode ours = routes(DGX);

        assertThat(ours.path("missingPaths").asLong())
                .isEqualTo(peer.missingPaths())
                .isEqualTo(432);
        assertThat(trace(DGX, ours.at("/breaks/0/example")).err()).contains("has no route to LID");
    }

    /** The same entry is changed in the switch and in the dump. */
    @ParameterizedTest
    @CsvSource({"255, no-entry", "1, forwarding-loop"})
    void aTableThatIsBrokenOnPurposeLosesTheSamePaths(int exit, String cause) throws IOException {
        Path dumps = route(LAB, "-R", "minhop");
        String far = "0x0002c903007b78b0";
        int lid = Integer.parseInt(
                Attached.to(madrigal, "--port", uri(LAB)).on("r-dcs96 HCA-3").lid());
        madrigal.output("mad:set -C '%s' %s LinearForwardingTable %d Port%d=%d"
                .formatted(uri(LAB), far, lid / 64, lid % 64, exit));
        Path tables = dumps.resolve("opensm.fdbs");
        Files.writeString(
                tables,
                Files.readString(tables)
                        .replaceFirst(
                                "(?s)(Switch %s.*?\\n0x%04X : )[^\\n]*".formatted(far, lid),
                                "$1" + (exit == 255 ? "UNREACHABLE" : "%03d  : 01   : yes".formatted(exit))));

        JsonNode ours = routes(LAB);
        assertThat(ours.path("missingPaths").asLong())
                .isEqualTo(Ibdmchk.in(dumps).missingPaths())
                .isPositive();
        assertThat(ours.path("breaks").findValuesAsText("cause")).containsOnly(cause);
    }

    private static Path route(String fabric, String... options) {
        ProcessBuilder builder =
                Attached.to(madrigal, "--port", uri(fabric)).command("opensm", "--timeout", Attached.TIMEOUT_MILLIS);
        builder.command().addAll(List.of(options));
        return OpenSm.routeAndDump(builder);
    }

    private static JsonNode routes(String fabric) throws IOException {
        return new ObjectMapper()
                .readTree(madrigal.exec("fabric:routes --json -C '" + uri(fabric) + "'")
                        .out());
    }

    private static Outcome trace(String fabric, JsonNode example) {
        return madrigal.exec(
                "ibtracert -C '%s' %s %s".formatted(uri(fabric), example.path("fromLid"), example.path("toLid")));
    }

    private static String uri(String fabric) {
        return "sim:" + file(fabric) + "?sm=none";
    }

    private static Path file(String fabric) {
        return Folders.shared("topologies/" + fabric + ".topo");
    }
}
