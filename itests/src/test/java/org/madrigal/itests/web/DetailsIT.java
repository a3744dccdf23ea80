package org.madrigal.itests.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.web.Lab.HOST;
import static org.madrigal.itests.web.Lab.LEAF;
import static org.madrigal.itests.web.Lab.ODD_NAME;

import org.junit.jupiter.api.Test;

/** The panel of a node and its ports. */
class DetailsIT extends InLab {

    @Test
    void aHostShowsTheErrorsAtTheSwitchsEndOfItsCable() {
        String counter = "sim:counter " + LEAF + " 1 SymbolErrorCounter --rate ";
        afterwards(lab.small, counter + 0);
        sweepAfter(lab.small, counter + 100, "fabric:sweep");
        sweepAfter(lab.small);

        lab.small.open("node=" + HOST);

        page.shows("#counters p:last-child", ODD_NAME + " port 1", "SymbolErrorCounter");
        assertThat(page.text("#counters p:first-child")).contains("Every error counter is 0");
        assertThat(Double.parseDouble(page.text("#ports td:last-child"))).isPositive();
        page.eventually(() -> assertThat(page.text("#plots")).containsPattern("At peer\\W*[1-9]"));
    }

    @Test
    void aSwitchListsThePortsThatNeverHadACable() {
        lab.small.open("node=" + LEAF, "port=3");

        page.shows("#ports [aria-current=true]", "3", "No known peer", "Down");
        assertThat(page.text("#ports td:first-child").lines()).containsExactly("1", "2", "3", "4");
        assertThat(page.text("#port")).contains("No cable is known at this port");
    }

    @Test
    void aBusyCableIsListedFromItsSender() {
        lab.small.open();

        page.eventually(() -> assertThat(
                        page.text("#ports tbody tr:first-child td").lines().limit(2))
                .containsExactly(ODD_NAME + " port 1", "→ left port 1"));
        assertThat(page.text("#ports th")).startsWith("Sender\nReceiver");
    }

    @Test
    void thePlottedPortStaysWhenAnotherBecomesMoreTelling() {
        lab.small.open("node=" + LEAF);
        page.shows("#port-title", "Port 1");

        narrow(lab.small, LEAF, 2);

        page.shows("#ports", "1x");
        assertThat(page.text("#port-title")).startsWith("Port 1");
    }

    @Test
    void aReadingThatIsOldShowsItsAgeAndNoPresentRate() {
        afterwards(lab.small, "sim:fault --clear");
        sweepAfter(lab.small, "fabric:sweep", "sim:fault --loss 100 --node right");

        lab.small.open("node=0x0000000000000c00");

        page.eventually(() -> assertThat(page.text("#port-note")).containsPattern("Last read \\d+ s ago"));
        page.eventually(() -> assertThat(page.text("#plots")).containsPattern("Sent\\W*–"));
        assertThat(page.text("#counters p:first-child")).contains("Last read");
    }

    @Test
    void aPlotsLineBreaksWhereThePortMissedASweep() {
        String link = "sim:link leaf-03 1 ";
        sweepAfter(lab.wide, "fabric:sweep", link + "down", "fabric:sweep", link + "up", "fabric:sweep");
        lab.wide.open();
        Canvas plot = page.canvas("#plots canvas");
        plot.record();

        page.search(WideTopology.host(3, 1));

        page.eventually(() -> assertThat(plot.clippedGaps()).isPositive());
    }

    @Test
    void theTimeAxisHasLabelsAtBothEndsEvenOnAPhone() {
        page.resize(320, 700);
        lab.small.open();
        Canvas plot = page.canvas("#plots canvas");
        plot.record();

        page.search("left");

        page.eventually(() -> assertThat(plot.texts())
                .filteredOn(text -> text.matches("\\d\\d:\\d\\d:\\d\\d"))
                .hasSizeGreaterThan(1));
    }

    @Test
    void aPhoneShowsAllOfAPeersName() {
        page.resize(390, 800);
        lab.wide.open();

        page.search("leaf-02");

        page.shows("#ports", WideTopology.host(2, 1));
        assertThat(page.script("""
                return [...document.querySelectorAll('html, #ports, #ports td')]
                    .filter(it => it.scrollWidth > it.clientWidth).length
                """)).isEqualTo(0L);
    }
}
