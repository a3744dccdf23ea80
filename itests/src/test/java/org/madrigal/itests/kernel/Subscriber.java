package org.madrigal.itests.kernel;

import static org.madrigal.itests.kernel.IbLab.patient;
import static org.madrigal.itests.kernel.Lab.result;
import static org.madrigal.itests.kernel.Lab.until;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.madrigal.client.sa.Hold;
import org.madrigal.embedded.Madrigal;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.InformInfoRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.Report;
import org.madrigal.wire.smp.Notice;

/** A subscription to all traps, and the reports that it has brought. */
final class Subscriber {
    final Hold<InformInfo> hold;

    private final Queue<Report> reports = new ConcurrentLinkedQueue<>();

    Subscriber(Madrigal madrigal) {
        hold = madrigal.sa().subscribe(madrigal.port(), InformInfo.allTraps(), (port, report) -> reports.add(report));
    }

    Subscriber granted() {
        result(hold.granted());
        return this;
    }

    /** Waits for the SA's own report that a port is out of service. */
    void awaitLossOf(long portGuid) {
        until(
                "the report of a lost port",
                () -> notices(Report.GidChange.OUT_OF_SERVICE).stream()
                        .map(notice -> Report.GidChange.TYPE.decode(notice.get(Notice.DETAILS)))
                        .anyMatch(change -> change.get(Report.GidChange.GID).interfaceId() == portGuid));
    }

    List<Notice> notices(int trap) {
        return reports.stream()
                .map(report -> report.get(Report.NOTICE))
                .filter(notice -> notice.get(Notice.TRAP_NUMBER) == trap)
                .toList();
    }

    /** How many subscriptions the SA has, for all ports. */
    static int countAtSa(Madrigal madrigal) {
        return result(madrigal.sa().table(patient(madrigal), Query.of(InformInfoRecord.TYPE)))
                .records()
                .size();
    }
}
