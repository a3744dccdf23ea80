package org.madrigal.itests.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.web.Lab.LEAF;

import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Muted findings, and the table of mutes. */
class MutesIT extends InLab {
    @AfterEach
    void unmuteAll() throws IOException {
        for (var mute : lab.json("mutes")) {
            lab.small.run("fabric:unmute " + mute.get("id"));
        }
    }

    @Test
    void aMuteShowsAndEndsWithNoSweepAndItsReasonStaysText() throws IOException {
        narrow(lab.small, LEAF, 2);
        lab.small.open();
        assertThat(page.driver().getTitle()).isEqualTo("(1) Madrigal");

        lab.small.run("fabric:mute right --for 2h --reason '<b>new cable</b>'");

        page.shows("#finding-list", "No open finding", "Low width", "Muted until 2", "<b>new cable</b>");
        assertThat(page.text("#tally")).isEqualTo("1 muted");
        assertThat(page.driver().getTitle()).isEqualTo("Madrigal");
        assertThat(page.text("#mute-list")).contains("right", "Every kind", "until 2", "<b>new cable</b>");
        page.eventually(() -> assertThat(page.canvas("#canvas").pixels("muted")).isPositive());
        assertThat(page.canvas("#canvas").pixels("warning")).isZero();
        assertThat(lab.json("findings").at("/0/mute"))
                .isEqualTo(lab.json("mutes").get(0));

        unmuteAll();

        page.shows("#tally", "1 warning");
        assertThat(page.text("#mutes")).isEmpty();
    }

    @Test
    void anAcceptedLinkHasNoEndAndShowsWhatWasAccepted() {
        narrow(lab.small, LEAF, 2);
        lab.small.run("fabric:accept " + LEAF + " 2 --reason 'a split cable'");

        lab.small.open();

        assertThat(page.text("#finding-list")).contains("Muted as accepted, with no end: a split cable");
        assertThat(page.text("#mute-list")).contains("Low width: 1x", "a split cable");
    }
}
