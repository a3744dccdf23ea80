package org.madrigal.itests.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.peers.Ibtopodiff;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Madrigal;

/** {@code fabric:plan} beside ibtopodiff, with the same topology files, on a fabric that stock OpenSM has swept. */
class IbtopodiffIT {
    private static final Pattern PLACE = Pattern.compile("(\\w+)(?: HCA-1)? port \\d+");
    private static final List<Cable> CABLES = new ArrayList<>();
    private static Madrigal madrigal;
    private static Path dumps;

    /** The leaf's end comes first. */
    private record Cable(String leaf, int port, String far, int farPort) {
        boolean toHost() {
            return far.startsWith("node");
        }
    }

    @BeforeAll
    static void start() throws IOException {
        for (int leaf = 1; leaf <= 3; leaf++) {
            for (int host = 1; host <= 4; host++) {
                CABLES.add(new Cable("leaf" + leaf, host, "node" + leaf + host, 1));
            }
            for (int spine = 1; spine <= 2; spine++) {
                CABLES.add(new Cable("leaf" + leaf, 30 + spine, "spine" + spine, leaf));
            }
        }
        madrigal = Madrigal.inNewHome();
        madrigal.start("sim:" + Files.writeString(madrigal.folder().resolve("pod.net"), netFile()) + "?sm=none");
        dumps = OpenSm.routeAndDump(Attached.to(madrigal).command("opensm", "--timeout", Attached.TIMEOUT_MILLIS));
    }

    @AfterAll
    static void stop() {
        if (madrigal != null) {
            madrigal.close();
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "as planned            | ^                                | ''                      | 0",
                "two hosts exchanged   | node22( P1\\n.*)node23           | node23$1node22          | 2",
                "a host in another port | P4( .* node24)                  | P9$1                    | 1",
                "a host is missing     | (MTS3600 leaf3\\n)               | $1 P9 -> MT25204 node39 P1\\n | 1",
                "an uplink in another port | spine2 P3                    | spine2 P9               | 1",
                "an uplink is not planned | .* spine2 P3\\n               | ''                      | 1",
                "switches have other names | spine(\\d)                   | top$1                   | 0"
            })
    void bothGiveTheSameVerdict(String name, String part, String replacement, int cablesToTouch) throws IOException {
        String text = topologyFile().replaceAll(part, replacement.replace("\\n", "\n"));
        Path plan = Files.writeString(madrigal.folder().resolve("plan.topo"), text);
        Set<String> planned = words(Pattern.compile("MT\\w+ (\\w+)"), text);

        Ibtopodiff peer = Ibtopodiff.of(plan, dumps, "node11", "0x100001");
        JsonNode differences = new ObjectMapper()
                .readTree(madrigal.output("fabric:plan save --json " + plan))
                .path("differences");

        String details = String.join("\n", differences.findValuesAsText("detail"));
        Set<String> touched = words(PLACE, details);
        Set<String> missing = words(Pattern.compile(PLACE + " \\(not in the fabric"), details);
        assertThat(differences).hasSize(cablesToTouch);
        assertThat(planned)
                .filteredOn(node -> !missing.contains(node))
                .containsExactlyInAnyOrderElementsOf(peer.matched());
        assertThat(touched)
                .filteredOn(node -> node.startsWith("node") && !missing.contains(node))
                .containsExactlyInAnyOrderElementsOf(peer.miscabledHosts());
        assertThat(touched).containsAll(peer.miscabledSwitches());
        assertThat(peer.miscabledSwitches().isEmpty() && peer.matched().equals(planned))
                .as(peer.text())
                .isEqualTo(differences.isEmpty());
    }

    /** The libraries for xlsx are inside a bundle, where only a run in the container shows that none of their parts is missing. */
    @Test
    void aWorkbookIsWrittenAndReadInTheContainer() {
        assertThat(madrigal.output("fabric:plan save", "fabric:plan export pod.xlsx", "fabric:plan delete"))
                .endsWith("No plan is saved\n");
        assertThat(madrigal.output("fabric:plan save pod.xlsx"))
                .isEqualTo("The plan has 17 nodes and 18 links; 0 differences\n");
    }

    private static Set<String> words(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(found -> found.group(1)).collect(Collectors.toSet());
    }

    private static String topologyFile() {
        return CABLES.stream()
                .map(cable -> (cable.port() == 1 ? "\nMTS3600 " + cable.leaf() + "\n" : "")
                        + "  P%d -4x-10G-> %s %s P%d\n"
                                .formatted(
                                        cable.port(),
                                        cable.toHost() ? "MT25204" : "MTS3600",
                                        cable.far(),
                                        cable.farPort()))
                .collect(Collectors.joining());
    }

    /** The first host comes first, so OpenSM runs on it, and it gets ibsim's first GUID. */
    private static String netFile() {
        Map<String, String> nodes = new LinkedHashMap<>();
        for (Cable cable : CABLES) {
            String far = cable.toHost() ? cable.far() + " HCA-1" : cable.far();
            nodes.merge(
                    (cable.toHost() ? "Hca 1 \"" : "Switch 36 \"") + far,
                    "[%d] \"%s\"[%d] s=4\n".formatted(cable.farPort(), cable.leaf(), cable.port()),
                    String::concat);
            nodes.merge(
                    "Switch 36 \"" + cable.leaf(),
                    "[%d] \"%s\"[%d] s=4\n".formatted(cable.port(), far, cable.farPort()),
                    String::concat);
        }
        return nodes.entrySet().stream()
                .map(node -> node.getKey() + "\"\n" + node.getValue())
                .collect(Collectors.joining("\n"));
    }
}
