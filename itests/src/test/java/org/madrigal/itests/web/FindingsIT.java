package org.madrigal.itests.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.web.Lab.LEAF;
import static org.madrigal.itests.web.Lab.ODD_NAME;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** The list of findings. */
class FindingsIT extends InLab {

    @Test
    void aFindingComesAndGoesWithItsFaultAndTheNameInItStaysText() {
        lab.small.open();
        assertThat(page.text("#finding-list")).contains("nothing wrong");
        afterwards(lab.small, "sim:link " + LEAF + " 2 up");

        sweepAfter(lab.small, "sim:link " + LEAF + " 2 down");

        page.shows("#finding-list", "Link down", ODD_NAME + " port 2", "right port 1");
        page.eventually(
                () -> assertThat(page.canvas("#canvas").pixels("critical")).isPositive());
        page.click("#finding-list a");
        page.shows("#ports [aria-current=true]", "Down");
        assertThat(page.driver().findElements(By.cssSelector("section img"))).isEmpty();

        sweepAfter(lab.small, "sim:link " + LEAF + " 2 up");

        page.shows("#finding-list", "nothing wrong");
        page.eventually(
                () -> assertThat(page.canvas("#canvas").pixels("critical")).isZero());
    }

    @Test
    void aClickOutlastsARefreshOfTheList() {
        narrow(lab.wide, "leaf-05", 1);
        lab.wide.open();
        WebElement link = page.driver().findElement(By.partialLinkText("leaf-05"));
        new Actions(page.driver()).clickAndHold(link).perform();

        narrow(lab.wide, "leaf-06", 1);
        page.shows("#finding-list", "leaf-06");
        sweepAfter(lab.wide, "sim:link leaf-06 1 repair");
        page.eventually(() -> assertThat(page.text("#finding-list")).doesNotContain("leaf-06"));
        new Actions(page.driver()).release().perform();

        page.shows("#details-title", "leaf-05");
    }

    @Test
    void aFilterForAKindThatIsNotThereSaysSo() {
        narrow(lab.small, LEAF, 2);

        lab.small.open("kind=congestion");

        assertThat(page.text("#finding-list")).isEqualTo("No open finding is of the kind congestion.");
    }

    @Test
    void aFindingSaysWhetherItsLinkIsToAHostOrBetweenSwitches() {
        narrow(lab.wide, "leaf-05", 1);
        narrow(lab.wide, "leaf-05", 33);

        lab.wide.open();

        assertThat(page.text("#finding-list")).containsOnlyOnce("Host link to").containsOnlyOnce("Switch link to");
    }

    @Test
    void aDeadLeafIsOneFindingThatNamesItsHostsAndFoldsItsEffects() throws IOException {
        lab.wide.open();

        pullCables("leaf-07", 1, 34);

        page.shows("#finding-list > li", "Unreachable", "leaf-07", "32 host ports cut off", WideTopology.host(7, 1));
        assertThat(page.text("#tally")).isEqualTo("1 critical");
        assertThat(page.text("#finding-list .effects li")).isEmpty();
        page.click("#finding-list .rest summary");
        page.click("#finding-list .effects summary");
        assertThat(page.text("#finding-list .affected")).contains(WideTopology.host(7, 32));
        assertThat(page.text("#finding-list .effects li")).contains("Link down", "spine-1", "spine-2");
        page.shows("#event-list tbody tr:first-child", "Unreachable", "effects");
        page.eventually(
                () -> assertThat(page.canvas("#canvas").pixels("cut-off")).isGreaterThan(32 * 100));

        narrow(lab.wide, "leaf-08", 1);

        page.shows("#tally", "1 warning");
        assertThat(page.text("#finding-list .effects li"))
                .as("what was unfolded")
                .contains("Link down");

        lab.wide.run("fabric:mute --kind unreachable --for 1h --reason known");
        try {
            page.shows("#tally", "1 muted");
            assertThat(page.text("#tally")).doesNotContain("critical");
        } finally {
            lab.wide.run("fabric:unmute "
                    + lab.json("mutes?subnet=" + URLEncoder.encode(lab.wide.uri, StandardCharsets.UTF_8))
                            .at("/0/id"));
        }
    }

    @Test
    void aFindingBehindACutStandsAndIsMarkedAsNotSeen() {
        narrow(lab.wide, "leaf-09", 1);
        pullCables("leaf-09", 33, 34);

        lab.wide.open();
        page.search(WideTopology.host(9, 2));

        page.shows("#node-notes", "Cut off by leaf-09", "Not seen in the last sweep");
        page.shows("#ports tbody", "Not seen");
        assertThat(page.text("#census")).endsWith("33 not seen");
        page.script("document.querySelectorAll('details').forEach(it => it.open = true)");
        assertThat(page.text("#finding-list li:has(> .warning)")).contains("Low width", "Not seen for");
    }

    @Test
    void withNoSubnetManagerTheWholeSubnetIsAtFaultAndNoNodeIsDrawnAsWell() {
        lab.unmanaged.run("fabric:sweep");

        lab.unmanaged.open();

        assertThat(page.text("#finding-list > li")).contains("No SM", "The whole subnet");
        Canvas map = page.canvas("#canvas");
        page.eventually(() -> assertThat(map.pixels("unseen")).isGreaterThan(10_000));
        assertThat(map.pixels("host") + map.pixels("switch")).isZero();
    }

    private void pullCables(String node, int firstPort, int lastPort) {
        List<String> links = IntStream.rangeClosed(firstPort, lastPort)
                .mapToObj(port -> "sim:link " + node + " " + port)
                .toList();
        afterwards(lab.wide, links.stream().map(link -> link + " up").toArray(String[]::new));
        sweepAfter(lab.wide, links.stream().map(link -> link + " down").toArray(String[]::new));
    }
}
