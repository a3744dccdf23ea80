package org.madrigal.monitor.internal.findings;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.madrigal.monitor.FindingEvent;
import org.osgi.service.event.Event;
import org.osgi.service.event.EventAdmin;

/** Posts a subnet's finding events to Event Admin, while there is one. */
public record EventAdminListener(String uri, Supplier<Optional<EventAdmin>> eventAdmin)
        implements Consumer<FindingEvent> {
    @Override
    public void accept(FindingEvent event) {
        eventAdmin.get().ifPresent(admin -> admin.postEvent(wrap(event)));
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
                        event.finding().rule().kind(),
                        FindingEvent.SEVERITY,
                        event.finding().severity().toString()));
    }
}
