package org.madrigal.monitor.internal;

import java.time.Instant;
import java.util.Map;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.internal.checks.RisingErrors;
import org.madrigal.monitor.internal.checks.Thresholds;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Port;
import org.madrigal.wire.pm.Counter;

/** Each port's errors and flaps within their windows. A port that has none is left out. */
record RecentTrouble(Map<PortId, Long> errors, Map<PortId, Long> flaps) {
    /** Adds a sweep's growth to the totals, and sums up. */
    static RecentTrouble count(
            SweptPorts statuses, Totals totals, FindingLog findingLog, Thresholds limits, Instant now) {
        for (SweptPort status : statuses.all()) {
            Port port = status.port();
            boolean down = Ports.isDown(port);
            // Not every device counts LinkDowned, so being found down counts too.
            boolean wentDown =
                    down && status.fresh() && !findingLog.isOpen(Finding.Kind.LINK_DOWN, Ports.leadingEnd(port));
            double flaps = Math.max(status.growth(Counter.LINK_DOWNED), wentDown ? 1 : 0);
            totals.flaps()
                    .add(port, now, flaps, status.seconds(), limits.flaps().window());
            // A port discards what is routed to it while it is down.
            double errors = down ? 0 : status.growth(RisingErrors.COUNTED);
            totals.errors()
                    .add(port, now, errors, status.seconds(), limits.errors().window());
        }
        return new RecentTrouble(
                totals.errors().within(limits.errors().window(), now),
                totals.flaps().within(limits.flaps().window(), now));
    }
}
