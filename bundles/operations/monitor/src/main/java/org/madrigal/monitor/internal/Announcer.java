package org.madrigal.monitor.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.madrigal.monitor.FindingEvent;
import org.osgi.service.event.Event;
import org.osgi.service.event.EventAdmin;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the log and Event Admin of a subnet's findings. */
record Announcer(String uri, Supplier<Optional<EventAdmin>> eventAdmin) implements Consumer<List<FindingEvent>> {
    private static final Logger LOG = LoggerFactory.getLogger(Announcer.class);
    private static final int MOST_LINES = 20;

    @Override
    public void accept(List<FindingEvent> events) {
        events.stream().limit(MOST_LINES).forEach(event -> LOG.info("{}: {} {}", uri, event.change(), event.finding()));
        if (events.size() > MOST_LINES) {
            LOG.info("{}: and {} more; see fabric:events", uri, events.size() - MOST_LINES);
        }
        eventAdmin.get().ifPresent(admin -> events.forEach(event -> admin.postEvent(wrap(event))));
    }

    private Event wrap(FindingEvent event) {
        return new Event(
                FindingEvent.TOPIC + "/" + event.change().name(),
                Map.of(
                        FindingEvent.EVENT,
                        event,
                        FindingEvent.SUBNET,
                        uri,
                        FindingEvent.KIND,
                        event.finding().kind().toString(),
                        FindingEvent.SEVERITY,
                        event.finding().severity().toString()));
    }
}
