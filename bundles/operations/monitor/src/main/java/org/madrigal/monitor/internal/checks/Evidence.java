package org.madrigal.monitor.internal.checks;

import java.time.Duration;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.PortStatus;

/** Has a check say when the fabric gives it too little to go by. */
final class Evidence {
    private Evidence() {}

    static void needsCounters(Inspection sweep) {
        if (sweep.isCopy()) {
            sweep.cannotTell("a dump has no counters");
        } else if (sweep.ports().stream().noneMatch(PortStatus::isCurrent)) {
            sweep.cannotTell("no counter could be read");
        }
    }

    /** For a check of what counters did within a time. */
    static void needsCounters(Inspection sweep, Duration window) {
        if (sweep.ports().stream()
                .map(status -> sweep.watched(status.port()))
                .noneMatch(time -> time.compareTo(window) >= 0)) {
            sweep.cannotTell("the counters have not been watched for " + Math.max(1, window.toSeconds()) + " s");
        }
        needsCounters(sweep);
    }
}
