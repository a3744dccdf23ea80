package org.madrigal.client.sa.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.hardware.Faults;
import org.madrigal.api.status.AgentReport;
import org.madrigal.client.sa.Hold;
import org.madrigal.client.sa.SaClient;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.Report;
import org.madrigal.wire.smp.Notice;

class ReportTest {
    private static final Report LINK_CHANGE = Report.TYPE.zero().with(Report.NOTICE, Notice.linkChange(Lid.of(9)));

    @AutoClose
    final Rig rig = new Rig();

    final SaClient sa = rig.sa;
    final MadPort port = rig.port;

    @Test
    void aPulledCableIsReportedByItsSwitchAndByTheSa() {
        Gid host = rig.fabric.port("host-00003").local().orElseThrow().gid();
        Hold<InformInfo> subscription = sa.subscribe(port, InformInfo.allTraps());
        rig.granted(subscription);

        rig.plug("host-00003", false);
        rig.plug("host-00003", true);

        assertThat(rig.traps()).containsExactly(65, 128, 64, 128);
        Notice notice = rig.reports.get(0).get(Report.NOTICE);
        assertThat(notice.details(Report.GidChange.TYPE).get(Report.GidChange.GID))
                .isEqualTo(host);
    }

    @Test
    void overlappingSubscriptionsGiveEachEventOnce() {
        rig.granted(sa.subscribe(port, InformInfo.allTraps()));
        rig.granted(sa.subscribe(port, InformInfo.trap(128)));
        rig.granted(sa.subscribe(port, InformInfo.trap(128)));

        for (int flap = 0; flap < 4; flap++) {
            rig.fabric.control().plug(rig.fabric.control().find("host-00003"), 1, flap % 2 == 1);
            rig.fabric.advance(Duration.ofMillis(10));
        }

        assertThat(rig.traps()).containsExactly(65, 128, 64, 128, 65, 128, 64, 128);
    }

    @Test
    void aRepeatedReportIsAnsweredEachTimeAndDeliveredOnce() {
        rig.granted(sa.subscribe(port, InformInfo.trap(128)));
        rig.fabric.control().inject(Faults.NONE.withDuplicate(100));
        Request<Report> report = Request.of(Method.REPORT, LINK_CHANGE).to(rig.fabric.lid(Rig.CLIENT));

        assertThat(rig.fabric.await(rig.fabric.port("host-00001").send(report))).isEqualTo(LINK_CHANGE);
        rig.fabric.advance(Duration.ofSeconds(1));

        assertThat(rig.fabric.platform().agents())
                .filteredOn(agent -> agent.name().equals("sa-reports"))
                .map(AgentReport::handled)
                .containsExactly(2L);
        assertThat(rig.reports).containsExactly(LINK_CHANGE);
    }

    @Test
    void aListenerThatThrowsHarmsNeitherItselfNorOthers() {
        var calls = new AtomicInteger();
        rig.shared.addListener((at, report) -> {
            throw new IllegalStateException("call " + calls.incrementAndGet());
        });
        rig.granted(sa.subscribe(port, InformInfo.allTraps()));

        rig.plug("host-00003", false);

        assertThat(calls).hasValue(2);
        assertThat(rig.reports).hasSize(2);
    }

    @Test
    void theOldestReportIsForgottenOnceTooManyAreRemembered() {
        var duplicates = new DuplicateReports(rig.fabric.clock());
        duplicates.subscribed(InformInfo.allTraps());
        Mad mad = Request.of(Method.REPORT, LINK_CHANGE).mad();
        IntPredicate isNew = id -> duplicates.isNew(
                Received.of(mad.with(Header.TRANSACTION_ID, id), Address.gsi(Lid.of(1)), 1, 1), LINK_CHANGE);

        assertThat(IntStream.rangeClosed(0, DuplicateReports.LIMIT).allMatch(isNew))
                .isTrue();

        assertThat(isNew.test(DuplicateReports.LIMIT)).isFalse();
        assertThat(isNew.test(0)).isTrue();
    }

    @Test
    void aListenerThatFallsBehindIsToldWhatItMissed() {
        Queue<Runnable> worker = new ArrayDeque<>();
        var queue = new ReportQueue(rig, worker::add);
        for (int report = 0; report < ReportQueue.LIMIT + 10; report++) {
            queue.report(port, LINK_CHANGE);
        }
        assertThat(worker).hasSize(1);

        worker.remove().run();

        assertThat(rig.reports).hasSize(ReportQueue.LIMIT);
        assertThat(rig.gaps).containsExactly(port);
    }
}
