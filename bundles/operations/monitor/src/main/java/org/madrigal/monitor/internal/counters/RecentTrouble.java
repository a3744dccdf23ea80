package org.madrigal.monitor.internal.counters;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.monitor.internal.settings.Thresholds;
import org.madrigal.topology.Port;
import org.madrigal.wire.pm.Counter;

/**
 * Each port's errors and flaps within their windows. A port that has none is left out.
 *
 * @param errorsExpire when the first port whose errors have stopped will be below their threshold
 */
public record RecentTrouble(Map<PortId, Long> errors, Map<PortId, Long> flaps, Optional<Instant> errorsExpire) {
    /** Relay errors and dropped management packets are left out, since they rise on healthy links too. */
    public static final List<Counter> ERRORS = List.of(
            Counter.SYMBOL_ERRORS,
            Counter.LINK_ERROR_RECOVERIES,
            Counter.RCV_ERRORS,
            Counter.RCV_REMOTE_PHYSICAL_ERRORS,
            Counter.LOCAL_LINK_INTEGRITY_ERRORS,
            Counter.EXCESSIVE_BUFFER_OVERRUNS,
            Counter.XMIT_DISCARDS,
            Counter.XMIT_CONSTRAINT_ERRORS,
            Counter.RCV_CONSTRAINT_ERRORS);

    /** Adds a sweep's growth to the totals, and sums up. {@code wasDown} accepts the ports that were known to be down before. */
    public static RecentTrouble count(
            SweptPorts statuses, Totals totals, Predicate<Port> wasDown, Thresholds limits, Instant now) {
        for (SweptPort status : statuses.all()) {
            Port port = status.port();
            Instant read = status.sampled().orElse(now);
            boolean down = Ports.isDown(port);
            // Not every device counts LinkDowned, so being found down counts too.
            boolean wentDown = down && status.isCurrent() && !wasDown.test(port);
            double flaps = Math.max(status.growth(Counter.LINK_DOWNED), wentDown ? 1 : 0);
            totals.flaps()
                    .add(port, read, flaps, status.seconds(), limits.flaps().window());
            // A port discards what is routed to it while its link is not active.
            double discards = status.growth(Counter.XMIT_DISCARDS);
            boolean excused = discards > 0 && (flaps > 0 || wasDown.test(port) || Ports.isInactive(port));
            double errors = down ? 0 : status.growth(ERRORS) - (excused ? discards : 0);
            totals.errors()
                    .add(port, read, errors, status.seconds(), limits.errors().window());
        }
        Map<PortId, Long> errors = totals.errors().within(limits.errors().window(), now);
        Optional<Instant> expire = statuses.all().stream()
                .filter(status -> !errors.isEmpty() && status.isCurrent() && status.growth(ERRORS) == 0)
                .flatMap(status -> totals.errors().fallsBelow(status.port(), limits.errors()).stream())
                .filter(now::isBefore)
                .min(Comparator.naturalOrder());
        return new RecentTrouble(errors, totals.flaps().within(limits.flaps().window(), now), expire);
    }
}
