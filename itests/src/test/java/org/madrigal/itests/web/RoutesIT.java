package org.madrigal.itests.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.web.Lab.HOST;
import static org.madrigal.itests.web.Lab.LEAF;
import static org.madrigal.itests.web.Lab.ODD_NAME;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.support.Http;

/** The JSON routes, and the files of the page. */
class RoutesIT extends InLab {
    @Test
    void theRoutesKeepNamesWholeAndGiveLargeTotalsAsText() throws IOException {
        lab.madrigal.output("sim:counter " + LEAF + " 2 PortXmitPkts 9007199254740993", "fabric:sweep");

        assertThat(lab.json("nodes/" + HOST).at("/ports/0/peer/name").asText()).isEqualTo(ODD_NAME);
        assertThat(lab.json("nodes/" + LEAF + "/ports/2").get("counters"))
                .filteredOn(counter -> counter.get("name").asText().equals("PortXmitPkts"))
                .singleElement()
                .satisfies(
                        counter -> assertThat(counter.get("total").textValue()).startsWith("900719925474"));
    }

    @Test
    void whatIsNotThereIsNamedAndNothingCanBeWritten() throws IOException {
        assertThat(lab.json("nodes/0x1").get("error").asText()).contains("no node 0x0000000000000001");
        assertThat(lab.json("nodes/" + LEAF + "/ports/5").get("error").asText()).contains("ports 1 to 4, not 5");
        assertThat(lab.json("fabric?subnet=other").get("error").asText()).contains("no subnet other");
        for (String path : new String[] {"/api/v1/nodes/leaf", "/js", "/META-INF/MANIFEST.MF"}) {
            assertThat(Http.get(lab.madrigal.url(path)).statusCode()).as(path).isEqualTo(404);
        }
        assertThat(Http.send(HttpRequest.newBuilder(lab.madrigal.url("/api/v1/fabric"))
                                .DELETE())
                        .statusCode())
                .isEqualTo(405);
    }

    @Test
    void thePageMayLoadFromItsOwnServerAloneAndShipsItsLibrariesLicences() {
        assertThat(Http.get(lab.madrigal.url("/"))
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .contains("default-src 'none'", "script-src 'self';")
                .doesNotContain("unsafe", "http");
        assertThat(Http.get(lab.madrigal.url("/lib/d3/LICENSE")).body()).contains("Copyright");
        assertThat(Http.get(lab.madrigal.url("/lib/uplot/LICENSE")).body()).contains("MIT License");
    }

    @Test
    void eventsAreChosenByNodeKindTimeAndCount() throws IOException {
        narrow(lab.wide, "leaf-20", 1);
        sweepAfter(lab.wide, "sim:link leaf-20 1 repair");
        String route = "events?" + lab.wide.parameter() + "&node=leaf-20";

        JsonNode events = lab.json(route + "&kind=low-width&since=1h");

        assertThat(events.findValuesAsText("change")).containsExactly("raised", "cleared");
        assertThat(events.at("/0/finding/link").asText()).isEqualTo("host");
        assertThat(lab.json(route + "&limit=1")).containsExactly(events.get(1));
        assertThat(lab.json(route + "&until=" + events.at("/0/time").asText())).containsExactly(events.get(0));
        assertThat(lab.json(route + "&since=" + events.at("/1/time").asText())).containsExactly(events.get(1));
        assertThat(lab.json(route + "&kind=congestion")).isEmpty();
    }

    @Test
    void aNodeThatWasForgottenKeepsItsEventsByNameAndByGuid() throws IOException {
        String host = "rack21-gpu05.cluster.example";
        String guid = lab.json("nodes/" + host + "?" + lab.wide.parameter())
                .get("guid")
                .asText();
        afterwards(lab.wide, "sim:link leaf-21 5 up");
        lab.wide.run("sim:link leaf-21 5 down", "fabric:sweep", "fabric:sweep --forget");

        JsonNode events = lab.json("events?" + lab.wide.parameter() + "&node=" + guid);

        assertThat(lab.json("nodes/" + guid + "?" + lab.wide.parameter()).has("error"))
                .isTrue();
        assertThat(events.findValuesAsText("change")).containsExactly("raised", "cleared");
        assertThat(lab.json("events?" + lab.wide.parameter() + "&node=" + host)).isEqualTo(events);
    }

    @ParameterizedTest
    @ValueSource(strings = {"events", "mutes"})
    void whatIsStoredNeedsNoSweep(String route) {
        assertThat(Http.get(lab.madrigal.url("/api/v1/" + route + "?" + lab.unswept.parameter()))
                        .body())
                .isEqualTo("[]");
    }

    @ParameterizedTest
    @CsvSource({
        "limit=-1, limit: '-1' is not a count",
        "limit=99999999999, limit: '99999999999' is not a count",
        "since=yesterday, since: 'yesterday'",
        "until=, until: ''",
        "since=1h&until=2h, is after until",
        "kind=Link_Down, kind: 'Link_Down' is not a kind",
        "node=lefd, similar names are left"
    })
    void aBadFilterOfEventsIsRefusedWithItsName(String parameter, String error) {
        var response = Http.get(lab.madrigal.url("/api/v1/events?" + parameter));

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(response.body()).contains(error);
    }
}
