package org.madrigal.itests.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.web.Lab.HOST;
import static org.madrigal.itests.web.Lab.ODD_NAME;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The map. */
class MapIT extends InLab {
    @BeforeAll
    static void giveTheLargeFabricOneFault() {
        sweepAfter(lab.large, "sim:link host-04000 1 --width 1x");
    }

    @Test
    void theKeyboardMovesOverTheMapAndOpensAPortsPlots() {
        lab.small.open();
        page.focus("#canvas");
        page.press(Keys.ARROW_DOWN);
        page.eventually(() -> assertThat(page.text("#tip")).contains("left", HOST));
        page.press(Keys.ARROW_UP);
        page.eventually(() -> assertThat(page.text("#tip")).contains(ODD_NAME));

        page.press(Keys.ENTER);

        page.eventually(() -> assertThat(page.text("#port-title")).containsPattern("Port 1 sends [\\d.]+ Gb/s"));
        page.eventually(() -> assertThat(page.text("#plots")).containsPattern("Sent\\W*[\\d.]+ Gb/s"));
        page.eventually(
                () -> assertThat(page.canvas("#plots canvas").pixels("accent")).isPositive());
    }

    @Test
    void aFabricOf5000NodesShowsASingleFault() {
        lab.large.open();

        assertThat(page.text("#census")).isEqualTo("845 switches · 4,394 hosts · 13,182 links");
        assertThat(page.text("#finding-list")).contains("Low width", "host-04000");
        page.eventually(() -> assertThat(map().pixels("host")).isGreaterThan(4394));
        assertThat(map().pixels("warning")).isGreaterThan(20);

        page.click("#colours a:last-child");
        page.eventually(() -> assertThat(map().pixels("host")).isZero());
        assertThat(page.text("#legend")).contains("100%", "Unknown");
    }

    @Test
    void aClickOnTheEdgeOfAMarkOpensItsNode() {
        lab.large.open();
        page.eventually(() -> assertThat(map().pixels("warning")).isPositive());

        map().clickCorner("warning");

        page.shows("#details-title", "host-04000");
    }

    @Test
    void zoomingShowsTheNamesOf32HostsOnALeaf() {
        lab.wide.open();
        map().record();

        zoomIn();

        page.eventually(() -> assertThat(map().texts()).anyMatch(text -> text.contains("gpu32")));
    }

    @Test
    void aZoomedMapKeepsItsPlaceWhenTheWindowShrinks() {
        lab.wide.open();
        page.search("leaf-24");
        page.shows("#details-title", "leaf-24");
        zoomIn();
        map().record();

        page.resize(700, 1100);

        page.eventually(() -> assertThat(map().width()).isLessThan(700));
        assertThat(map().pixels("host")).isPositive();
        assertThat(map().texts()).anyMatch(text -> text.matches("leaf-2\\d"));
    }

    @Test
    void theWindowFollowsTheKeyboardsCursor() {
        page.resize(1000, 300);
        lab.wide.open();
        page.focus("#canvas");

        page.press(Keys.ARROW_DOWN.toString().repeat(40));

        page.eventually(() -> assertThat(page.text("#tip")).containsPattern("gpu3[12]"));
        assertThat(page.isOnScreen("#tip")).isTrue();
    }

    @Test
    void theKeyboardsCursorStartsInThePartThatIsZoomedTo() {
        lab.large.open();
        zoomIn();

        page.press(Keys.TAB, Keys.TAB);

        page.shows("#tip", "core-");
        assertThat(page.text("#tip")).doesNotContain("core-001");
    }

    private static Canvas map() {
        return page.canvas("#canvas");
    }

    private static void zoomIn() {
        for (int i = 0; i < 4; i++) {
            page.click("#zoom-in");
        }
    }
}
