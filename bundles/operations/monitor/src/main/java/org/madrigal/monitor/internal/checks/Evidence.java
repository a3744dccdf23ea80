package org.madrigal.monitor.internal.checks;

import java.time.Duration;
import java.util.stream.Stream;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.internal.structure.LinkAbilities;

/** Has a check say when the fabric gives it too little to go by. */
final class Evidence {
    private Evidence() {}

    /** The links that a check of rates can judge. */
    static Stream<LinkAbilities> workingLinks(Inspection sweep) {
        if (sweep.isCopy()) {
            sweep.cannotTell("a dump does not say what a port supports");
        }
        sweep.holdsUntilDiscovery();
        sweep.judgesOnly(port -> !port.isLinked() || LinkAbilities.of(port).isPresent());
        return Ports.cables(sweep.topology()).flatMap(port -> LinkAbilities.of(port).stream());
    }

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
