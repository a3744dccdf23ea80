package org.madrigal.itests.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.web.Lab.LEAF;
import static org.madrigal.itests.web.Lab.ODD_NAME;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The frame of the page: what it says of the instance, of its address, and of its own age. */
class PageIT extends InLab {
    @Test
    void aRefusedJarIsShownWithItsCauseUntilItIsRemoved() throws IOException {
        lab.small.open();
        String name = "<img src=x>.jar";

        Path jar = lab.madrigal.deploy(Files.writeString(lab.madrigal.folder().resolve("half"), "PK"), name);

        page.eventually(() -> assertThat(page.text("#problems")).contains(name, "not a whole jar"));
        Files.delete(jar);
        page.eventually(() -> assertThat(page.text("#problems")).isEmpty());
    }

    @Test
    void itSaysThatTheFabricIsSimulatedAndListsTheAgents() {
        lab.small.open();
        assertThat(page.text("#simulated")).isEqualTo("Simulated fabric");
        assertThat(page.text("#agents tr")).containsPattern("pma\\s+Serving\\s+org.madrigal.agent.pma");
    }

    @Test
    void theSubnetIsPickedFromAListAndMayBeWaitingForItsFirstSweep() {
        lab.small.open();

        page.click("#subnets option:last-child");

        page.shows("#notices", "Waiting for the first sweep");
        assertThat(page.text("main")).isEmpty();
    }

    @Test
    void anUnknownSubnetIsNamedAndNoOtherIsShown() {
        page.open(lab.madrigal.url("/#subnet=verbs:gone"));

        page.shows("#notices", "no subnet verbs:gone");
        assertThat(page.text("main, #events")).isEmpty();
    }

    @Test
    void anUnknownPortIsNamedAndNoOtherIsShown() {
        lab.small.open("node=" + LEAF, "port=9");

        page.shows("#port", "no port 9", "1 to 4");
        assertThat(page.text("#plots, #ports [aria-current=true]")).isEmpty();
    }

    @Test
    void agesGoByTheServersClock() {
        lab.small.open();
        page.script("const now = Date.now; Date.now = () => now() + 7_200_000");

        narrow(lab.small, LEAF, 2);

        page.eventually(() -> assertThat(page.text("#finding-list")).containsPattern("raised \\d+ s ago"));
        assertThat(page.text("#sweep")).containsPattern("Swept \\d+ s ago");
    }

    @Test
    void anAgeOfAlmostTwoHoursIsNotCalledOne() {
        lab.small.open();

        assertThat(page.script("return import('/js/format.js').then(it => [59, 3599, 7199, 172_799].map(it.duration))"))
                .isEqualTo(List.of("59 s", "59 min", "1 h 59 min", "1 d 23 h"));
    }

    @Test
    void whileTheServerIsAwayTheNoticeStaysInViewAndTheAgeGrows() {
        page.resize(1000, 500);
        lab.small.run("fabric:sweep");
        lab.small.open();
        page.script("scrollTo(0, document.body.scrollHeight)");

        whileTheServerIsAway(() -> {
            assertThat(page.isOnScreen("#notices p")).isTrue();
            String age = page.text("#sweep");
            page.eventually(
                    () -> assertThat(page.text("#sweep")).contains("Swept").isNotEqualTo(age));
        });
    }

    @Test
    void whileTheServerIsAwayAClickShowsNothingOfTheNodeBefore() {
        lab.small.open("node=" + LEAF);
        page.shows("#port-title", "Port 1 sends");

        whileTheServerIsAway(() -> {
            page.click("#ports .name a");

            page.shows("#ports", "Cannot be loaded");
            assertThat(page.text("#details-title")).isEqualTo("left");
            assertThat(page.text("#port")).isEmpty();
        });

        page.shows("#ports", ODD_NAME + " port 1");
    }

    private static void whileTheServerIsAway(Runnable steps) {
        lab.madrigal.output("bundle:stop org.madrigal.web");
        try {
            page.shows("#notices", "Cannot refresh", "out of date");
            steps.run();
        } finally {
            lab.madrigal.output("bundle:start org.madrigal.web");
        }
        page.eventually(() -> assertThat(page.text("#notices")).isEmpty());
        assertThat(page.complaints()).isNotEmpty().allMatch(line -> line.contains("/api/v1/"));
    }
}
