package org.madrigal.itests.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The table of events. */
class EventsIT extends InLab {
    @Test
    void aCableThatWasPulledAndPluggedInLeavesATraceInTheFabricAndAtItsNodes() {
        lab.wide.open();

        sweepAfter(lab.wide, "sim:link leaf-15 3 down", "fabric:sweep", "sim:link leaf-15 3 up");

        page.shows("#event-list tbody tr:nth-child(1)", "Link down", "Cleared", "leaf-15 port 3");
        assertThat(page.text("#event-list tbody tr:nth-child(2)")).contains("Link down", "Raised", "leaf-15 port 3");
        assertThat(page.text("#events-title")).isEqualTo("Events of the fabric");

        page.search("leaf-16");
        page.shows("#events", "Events of leaf-16", "No finding has been raised");

        page.search(WideTopology.host(15, 3));
        page.shows("#events", "Events of " + WideTopology.host(15, 3), "Raised", "Cleared");
    }
}
