package org.madrigal.web.internal;

import java.time.Instant;
import java.util.Optional;
import org.madrigal.monitor.FindingEvent;

/** An event is history, which no mute changes. */
record EventJson(Instant time, String change, FindingJson finding) {
    static EventJson of(FindingEvent event) {
        return new EventJson(
                event.time(), event.change().toString(), FindingJson.of(event.finding(), Optional.empty()));
    }
}
