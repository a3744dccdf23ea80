package org.madrigal.itests.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.peers.Chromium;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Madrigal;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

class PageIT {
    private static final String ODD_NAME = "a \"b\" <img src=x> &amp; Zürich 交换";
    private static final String LEAF = "0x0000000000000a00";
    private static final String HOST = "0x0000000000000b00";
    private static final String LARGE = "sim:fat-tree?k=26";

    @AutoClose
    private static Madrigal madrigal;

    @AutoClose
    private static Chromium chromium;

    private static Page page;

    @BeforeAll
    static void start() throws IOException {
        chromium = new Chromium();
        page = new Page(chromium.driver());
        madrigal = Madrigal.inNewHome();
        Path lab = Files.writeString(madrigal.folder().resolve("lab.topo"), """
                Switch 4 "S-0000000000000a00" # "%s" base port 0 lid 1 lmc 0
                [1] "H-0000000000000b00"[1](b01) # "left" lid 2 4xHDR
                [2] "H-0000000000000c00"[1](c01) # "right" lid 3 4xHDR

                Ca 1 "H-0000000000000b00" # "left"
                [1](b01) "S-0000000000000a00"[1] # lid 2 lmc 0 "leaf" lid 1 4xHDR

                Ca 1 "H-0000000000000c00" # "right"
                [1](c01) "S-0000000000000a00"[2] # lid 3 lmc 0 "leaf" lid 1 4xHDR
                """.formatted(ODD_NAME));
        madrigal.startWithHttp("sim:" + lab, LARGE);
        madrigal.output("sim:counter " + LEAF + " 1 PortXmitData --rate 1000000000", "fabric:sweep", "fabric:sweep");
    }

    @BeforeEach
    void openThePage() {
        page.open(madrigal.url("/"));
        page.eventually(() -> assertThat(page.text("#census")).isEqualTo("1 switch · 2 hosts · 2 links"));
    }

    @AfterEach
    void theBrowserHadNoComplaint() {
        assertThat(page.complaints()).isEmpty();
    }

    @Test
    void aRefusedJarIsShownWithItsCauseUntilItIsRemoved() throws IOException {
        String name = "<img src=x>.jar";

        Path jar = madrigal.deploy(Files.writeString(madrigal.folder().resolve("half"), "PK"), name);

        page.eventually(() -> assertThat(page.text("#problems")).contains(name, "not a whole jar"));
        Files.delete(jar);
        page.eventually(() -> assertThat(page.text("#problems")).isEmpty());
    }

    @Test
    void itSaysThatTheFabricIsSimulatedAndListsTheAgents() {
        assertThat(page.text("#simulated")).isEqualTo("Simulated fabric");
        assertThat(page.text("#agents tr")).containsPattern("pma\\s+Serving\\s+org.madrigal.agent.pma");
    }

    @Test
    void aFindingComesAndGoesWithItsFaultAndTheNameInItStaysText() {
        assertThat(page.text("#finding-list")).contains("nothing wrong");

        madrigal.output("sim:link " + LEAF + " 2 down", "fabric:sweep");
        try {
            page.eventually(() ->
                    assertThat(page.text("#finding-list")).contains("Link down", ODD_NAME + " port 2", "right port 1"));
            page.eventually(() -> assertThat(page.pixels("#canvas", "critical")).isPositive());
            page.focus("#finding-list a");
            page.press(Keys.ENTER);
            page.eventually(
                    () -> assertThat(page.text("#ports [aria-current=true]")).contains("Down"));
            assertThat(page.driver().findElements(By.cssSelector("main img"))).isEmpty();
        } finally {
            madrigal.output("sim:link " + LEAF + " 2 up", "fabric:sweep");
        }
        page.eventually(() -> assertThat(page.text("#finding-list")).contains("nothing wrong"));
        page.eventually(() -> assertThat(page.pixels("#canvas", "critical")).isZero());
    }

    @ParameterizedTest
    @CsvSource({"ZÜRICH <img, " + LEAF, "S-0000000000000A00, " + LEAF, "0x0000000000000b01, " + HOST, "2, " + HOST})
    void searchFindsANodeByNameGuidPortGuidOrLid(String query, String guid) {
        page.press("/", query, Keys.ENTER);

        page.eventually(() -> assertThat(page.text("#facts")).contains(guid));
        assertThat(page.text("#details-title")).isEqualTo(guid.equals(LEAF) ? ODD_NAME : "left");
    }

    @Test
    void searchTakesADirectedRouteAndSuggestsANameForANearMiss() {
        page.press("/", "lefd");
        page.eventually(() -> assertThat(page.text("#matches")).contains("similar names are left"));

        page.press(Keys.BACK_SPACE, Keys.BACK_SPACE, Keys.BACK_SPACE, Keys.BACK_SPACE, "0,1");
        page.eventually(() -> assertThat(page.text("#matches")).contains(HOST));
    }

    @Test
    void theKeyboardMovesOverTheMapAndOpensAPortsPlots() {
        page.focus("#canvas");
        page.press(Keys.ARROW_DOWN);
        page.eventually(() -> assertThat(page.text("#tip")).contains("left", HOST));
        page.press(Keys.ARROW_UP);
        page.eventually(() -> assertThat(page.text("#tip")).contains(ODD_NAME));

        page.press(Keys.ENTER);

        page.eventually(() -> assertThat(page.text("#port-title")).containsPattern("Port 1 sends [\\d.]+ Gb/s"));
        page.eventually(() -> assertThat(page.text("#plots")).containsPattern("Sent\\W*[\\d.]+ Gb/s"));
        page.eventually(() -> assertThat(page.pixels("#plots canvas", "accent")).isPositive());
    }

    @Test
    void aFabricOf5000NodesWaitsForItsSweepAndThenShowsASingleFault() {
        page.focus("#subnets");
        page.press(Keys.ARROW_DOWN);
        page.eventually(() -> assertThat(page.text("#notices")).contains("Waiting for the first sweep"));
        assertThat(page.text("main")).isEmpty();

        madrigal.output("sim:link -C '" + LARGE + "' host-04000 1 --width 1x", "fabric:sweep -C '" + LARGE + "'");

        page.eventually(() -> assertThat(page.text("#census")).isEqualTo("845 switches · 4,394 hosts · 13,182 links"));
        assertThat(page.text("#finding-list")).contains("Low width", "host-04000");
        page.eventually(() -> assertThat(page.pixels("#canvas", "host")).isGreaterThan(4394));
        assertThat(page.pixels("#canvas", "warning")).isGreaterThan(20);

        page.focus("#colours a:last-child");
        page.press(Keys.ENTER);
        page.eventually(() -> assertThat(page.pixels("#canvas", "unknown")).isGreaterThan(4394));
    }

    @Test
    void itSaysWhenTheServerStopsAnsweringAndCarriesOnWhenItIsBack() {
        madrigal.output("bundle:stop org.madrigal.web");
        try {
            page.eventually(() -> assertThat(page.text("#notices")).contains("Cannot refresh", "out of date"));
        } finally {
            madrigal.output("bundle:start org.madrigal.web");
        }
        page.eventually(() -> assertThat(page.text("#notices")).isEmpty());
        assertThat(page.complaints()).isNotEmpty().allMatch(line -> line.contains("/api/v1/"));
    }

    @Test
    void theRoutesKeepNamesWholeAndGiveLargeTotalsAsText() throws IOException {
        madrigal.output("sim:counter " + LEAF + " 2 PortXmitPkts 9007199254740993", "fabric:sweep");

        assertThat(json("nodes/" + HOST).at("/ports/0/peer/name").asText()).isEqualTo(ODD_NAME);
        assertThat(json("nodes/" + LEAF + "/ports/2").get("counters"))
                .filteredOn(counter -> counter.get("name").asText().equals("PortXmitPkts"))
                .singleElement()
                .satisfies(
                        counter -> assertThat(counter.get("total").textValue()).startsWith("900719925474"));
    }

    @Test
    void whatIsNotThereIsNamedAndNothingCanBeWritten() throws IOException {
        assertThat(json("nodes/0x1").get("error").asText()).contains("no node 0x0000000000000001");
        assertThat(json("nodes/" + LEAF + "/ports/5").get("error").asText()).contains("ports 1 to 4, not 5");
        assertThat(json("fabric?subnet=other").get("error").asText()).contains("no subnet other");
        for (String path : new String[] {"/api/v1/nodes/leaf", "/js", "/META-INF/MANIFEST.MF"}) {
            assertThat(Http.get(madrigal.url(path)).statusCode()).as(path).isEqualTo(404);
        }
        assertThat(Http.send(HttpRequest.newBuilder(madrigal.url("/api/v1/fabric"))
                                .DELETE())
                        .statusCode())
                .isEqualTo(405);
    }

    @Test
    void thePageMayLoadFromItsOwnServerAloneAndShipsItsLibrariesLicences() {
        assertThat(Http.get(madrigal.url("/"))
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .contains("default-src 'none'", "script-src 'self';")
                .doesNotContain("unsafe", "http");
        assertThat(Http.get(madrigal.url("/lib/d3/LICENSE")).body()).contains("Copyright");
        assertThat(Http.get(madrigal.url("/lib/uplot/LICENSE")).body()).contains("MIT License");
    }

    private static JsonNode json(String route) throws IOException {
        return new ObjectMapper()
                .readTree(Http.get(madrigal.url("/api/v1/" + route)).body());
    }
}
