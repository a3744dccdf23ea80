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
            // Not every device counts LinkDowned, so being found down counts too.
            boolean wentDown = Ports.isDown(status.port()) && status.isCurrent() && !wasDown.test(status.port());
            add(totals.flaps(), status, Math.max(status.growth(Counter.LINK_DOWNED), wentDown ? 1 : 0), limits.flaps());
        }
        Map<PortId, Long> flaps = totals.flaps().within(limits.flaps().window(), now);
        for (SweptPort status : statuses.all()) {
            Port port = status.port();
            // A port discards what is routed to it while its link is not active, or may not be.
            double discards = status.growth(Counter.XMIT_DISCARDS);
            boolean excused = discards > 0
                    && (status.growth(Counter.LINK_DOWNED) > 0
                            || wasDown.test(port)
                            || Ports.isInactive(port)
                            || !Ports.isStateKnown(port)
                            || flaps.getOrDefault(PortId.of(port), 0L)
                                    >= limits.flaps().count());
            add(
                    totals.errors(),
                    status,
                    Ports.isDown(port) ? 0 : status.growth(ERRORS) - (excused ? discards : 0),
                    limits.errors());
        }
        Map<PortId, Long> errors = totals.errors().within(limits.errors().window(), now);
        Optional<Instant> expire = statuses.all().stream()
                .filter(status -> !errors.isEmpty() && status.isCurrent() && status.growth(ERRORS) == 0)
                .flatMap(status -> totals.errors().fallsBelow(status.port(), limits.errors()).stream())
                .filter(now::isBefore)
                .min(Comparator.naturalOrder());
        return new RecentTrouble(errors, flaps, expire);
    }

    private static void add(RecentCounts counts, SweptPort status, double count, Thresholds.Count limit) {
        if (count != 0) {
            counts.add(status.port(), status.sampled().orElseThrow(), count, status.seconds(), limit.window());
        }
    }
}
