package org.madrigal.itests.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.web.Lab.HOST;
import static org.madrigal.itests.web.Lab.LEAF;
import static org.madrigal.itests.web.Lab.ODD_NAME;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** The search box. */
class SearchIT extends InLab {

    @ParameterizedTest
    @CsvSource({
        "ZÜRICH <img, " + LEAF,
        "S-0000000000000A00, " + LEAF,
        "0x0000000000000b01, " + HOST,
        "2, " + HOST,
        "LID 2, " + HOST,
        "fe80::b01, " + HOST,
        "GID fe80:0000:0000:0000:0000:0000:0000:0b01, " + HOST,
        "0xfe800000000000000000000000000b01, " + HOST,
        "0x286, 0x0000000000000c00",
        "lid 0x0286, 0x0000000000000c00",
        "LID 647, 0x0000000000000c00"
    })
    void itFindsANodeByNameGuidGidOrAnyOfItsLids(String query, String guid) {
        lab.small.open();

        page.search(query);

        page.shows("#facts", guid);
    }

    @Test
    void itTakesADirectedRouteAndSuggestsANameForANearMiss() {
        lab.small.open();
        page.press("/", "lefd");
        page.eventually(() -> assertThat(page.text("#matches")).contains("similar names are left"));

        page.press(Keys.BACK_SPACE, Keys.BACK_SPACE, Keys.BACK_SPACE, Keys.BACK_SPACE, "0,1");
        page.eventually(() -> assertThat(page.text("#matches")).contains(HOST));
    }

    @Test
    void theSwitchOfASilentHostIsNotMarked() {
        afterwards(lab.small, "sim:fault --clear");
        sweepAfter(lab.small, "sim:fault --loss 100 --node right");
        lab.small.open();

        page.press("/", "0000");

        page.shows("#matches li:first-child", "right", "Silent node");
        assertThat(page.text("#matches")).contains(ODD_NAME).containsOnlyOnce("Silent node");
    }

    @Test
    void aSickNodeIsMarkedAndComesBeforeTheWell() {
        narrow(lab.wide, "leaf-09", 30);
        lab.wide.open();

        page.press("/", "gpu");

        page.shows("#matches li:first-child", WideTopology.host(9, 30));
        assertThat(page.text("#matches .warning")).isEqualTo("Low width");
    }
}
