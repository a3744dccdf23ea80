package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.madrigal.monitor.internal.Bench.HOST;
import static org.madrigal.monitor.internal.Bench.LEAF;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Routes;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.FindingEvent;
import org.madrigal.monitor.FindingEvent.Change;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.internal.inspection.HostedCheck;
import org.madrigal.topology.Node;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Guid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.NodeDescription;

/** Checks of others' bundles, on good days and bad. */
class ChecksTest extends MonitorTestBase {
    private static final Rule RULE = new Rule("odd-name", Finding.Severity.CRITICAL, "Rename it.");
    private static final Request<NodeDescription> NAME = Request.get(NodeDescription.TYPE);

    private String odd = HOST;
    private Body body = sweep -> sweep.topology()
            .nodes()
            .forEach(node -> sweep.ask(node, NAME, name -> {
                if (name.text().equals(odd)) {
                    sweep.report(node, "it is\ncalled " + odd);
                }
            }));

    private final Check check = new Check() {
        @Override
        public Rule rule() {
            return RULE;
        }

        @Override
        public void run(Inspection sweep) throws Exception {
            body.run(sweep);
        }
    };

    private interface Body {
        void run(Inspection sweep) throws Exception;
    }

    @Test
    void aFindingIsRaisedStoredWithItsRuleAndCleared() {
        bench.add(check);
        Finding found = bench.sweep().findings().get(0);
        assertThat(found).hasToString("odd-name: " + bench.end(HOST, 1) + ": it is called host-00002");
        assertThat(found.kind()).isEqualTo(Finding.Kind.OTHER);
        assertThat(found.severity()).isEqualTo(Finding.Severity.CRITICAL);

        bench.restart();
        assertThat(bench.subnet.events()).extracting(FindingEvent::finding).containsExactly(found);
        assertThat(bench.sweep().findings()).containsExactly(found);

        odd = "";
        assertThat(bench.sweep().findings()).isEmpty();
        assertThat(bench.published).extracting(FindingEvent::change).containsExactly(Change.RAISED, Change.CLEARED);
    }

    @Test
    void aCheckThatThrowsKeepsItsFindingsAndIsSaidToBeIncomplete() {
        bench.add(check);
        List<Finding> before = bench.sweep().findings();
        body = sweep -> {
            throw new StackOverflowError();
        };
        bench.control.plug(bench.guid("host-00009"), 1, false);

        Snapshot after = bench.sweep();

        assertThat(bench.kinds()).containsExactly("link-down", "odd-name");
        assertThat(bench.only("odd-name").since()).isEqualTo(before.get(0).since());
        assertThat(bench.only("odd-name").unseenSince()).contains(after.time());
        assertThat(after.incomplete()).containsOnly(Map.entry("odd-name", "it threw java.lang.StackOverflowError"));
        assertThat(bench.subnet.warnings()).singleElement().asString().contains("odd-name is incomplete");
    }

    @Test
    void aFindingStandsWhileItsNodeIsCutOffOrDoesNotAnswer() {
        bench.add(check);
        Finding found = bench.sweep().findings().get(0);

        bench.control.plug(bench.guid(HOST), 1, false);
        Instant cut = bench.sweep().time();
        assertThat(bench.only("odd-name"))
                .extracting(Finding::since, Finding::unseenSince)
                .containsExactly(found.since(), Optional.of(cut));
        assertThat(bench.last().incomplete()).isEmpty();

        bench.control.plug(bench.guid(HOST), 1, true);
        bench.sweep();
        bench.override(HOST, Routes.of(MadClass.SMP).onGet(NodeDescription.TYPE, exchange -> {}));
        bench.sweepCounters();
        assertThat(bench.only("odd-name").since()).isEqualTo(found.since());
        assertThat(bench.last().incomplete().get("odd-name")).contains(HOST, "Get(NodeDescription)");
    }

    @Test
    void aNodeThatLacksTheAttributeIsNoProblem() {
        body = sweep -> sweep.topology()
                .nodes()
                .forEach(node -> sweep.ask(
                        node,
                        Request.get(ClassPortInfo.TYPE.in(MadClass.of(0x09, 1))),
                        info -> sweep.report(node, "has it")));
        bench.add(check);

        assertThat(bench.sweep().findings()).isEmpty();
        assertThat(bench.last().incomplete()).isEmpty();
        assertThat(bench.sent(MadClass.of(0x09, 1))).hasSize(NODES);
    }

    @Test
    void aCheckCannotChangeTheFabricOrAskWithoutEnd() {
        body = sweep -> sweep.ask(sweep.topology().nodes().get(0), Request.set(NodeDescription.of("x")), name -> {});
        bench.add(check);
        assertThat(bench.sweep().incomplete().get("odd-name")).contains("may only read");
        assertThat(bench.sent).noneMatch(mad -> mad.method() == Method.SET);

        bench.configure("rate", 100);
        body = this::askAgain;
        assertThat(bench.sweep().incomplete()).containsEntry("odd-name", "it did not end within 11 s");
    }

    @Test
    void aCheckThatHangsCostsOneSweepItsTimeAndOneThread() throws InterruptedException {
        var release = new Semaphore(0);
        var entered = new Semaphore(0);
        List<Thread> threads = new ArrayList<>();
        body = sweep -> {
            entered.release();
            release.acquireUninterruptibly();
        };
        bench.checks.add(new HostedCheck(check::run, RULE, task -> {
            threads.add(new Thread(task));
            threads.get(0).start();
            entered.acquireUninterruptibly();
        }));

        assertThat(bench.sweep().incomplete()).containsEntry("odd-name", "it did not end within 11 s");
        assertThat(bench.sweep().incomplete()).containsEntry("odd-name", "an earlier run has still not returned");
        assertThat(bench.last().duration()).isLessThan(Duration.ofSeconds(1));

        release.release();
        threads.get(0).join();
        assertThat(threads).hasSize(1);
        assertThat(bench.checks).noneMatch(HostedCheck::isStuck);
    }

    @Test
    void theFindingsOfACheckThatHasGoneAreHiddenAndWaitAMinuteForIt() {
        HostedCheck hosted = bench.add(check);
        List<Finding> before = bench.sweep().findings();

        bench.checks.remove(hosted);
        assertThat(bench.sweep().findings()).isEmpty();
        assertThat(bench.last().rules()).doesNotContain(RULE).hasSize(Finding.Kind.values().length - 1);
        bench.checks.add(hosted);
        assertThat(bench.sweep().findings()).isEqualTo(before);
        assertThat(bench.published).hasSize(1);

        bench.checks.remove(hosted);
        bench.sweep();
        bench.fabric.advance(Duration.ofMinutes(1));
        bench.sweep();
        assertThat(bench.published).extracting(FindingEvent::change).containsExactly(Change.RAISED, Change.CLEARED);
    }

    @Test
    void eachShardAsksAndReportsItsOwnNodesAlone() {
        odd = LEAF;
        bench.add(check);
        int findings = 0;
        int requests = 0;
        for (String shard : List.of("1/2", "2/2")) {
            bench.configure("shard", shard);
            bench.sweep();
            findings += bench.sweepCounters().findings().size();
            requests += bench.sent(MadClass.SMP).stream()
                    .filter(mad -> mad.attributeId() == NodeDescription.TYPE.id())
                    .toList()
                    .size();
        }

        assertThat(findings).isOne();
        assertThat(requests).isEqualTo(NODES);
    }

    @Test
    void everyBuiltInKindHasACheckWithItsSeverityAndAdvice() {
        assertThat(bench.sweep().rules())
                .allMatch(rule -> !rule.advice().isEmpty())
                .map(rule -> rule.kind() + rule.severity())
                .containsExactlyElementsOf(EnumSet.complementOf(EnumSet.of(Finding.Kind.OTHER)).stream()
                        .map(kind -> kind + "" + kind.severity())
                        .toList());
        assertThatThrownBy(() -> new Rule("Too Hot", Finding.Severity.WARNING, ""))
                .hasMessageContaining("such as link-down");
    }

    private void askAgain(Inspection sweep) {
        Node node = sweep.topology().nodes().get(0);
        sweep.ask(node, NAME, name -> {});
        sweep.ask(node, NAME, name -> askAgain(sweep));
    }

    @Test
    void aCheckLearnsHowDeepTheSweepGoesAndMaySayThatItCannotTell() {
        body = sweep -> sweep.cannotTell(sweep.depth() + "\n" + sweep.uri());
        bench.add(check);
        assertThat(bench.sweepCounters().skipped()).containsEntry("odd-name", "ROUTINE sim:fat-tree?k=4");
        assertThat(bench.sweep().skipped()).containsEntry("odd-name", "FULL sim:fat-tree?k=4");
        assertThat(bench.fabric.await(bench.subnet.check()).skipped())
                .containsEntry("odd-name", "THOROUGH sim:fat-tree?k=4")
                .containsEntry("rising-errors", "the counters have not been watched for 60 s");
        assertThat(bench.last().incomplete()).isEmpty();
    }

    @Test
    void aCheckLearnsWhetherAnybodyAskedForTheSweep() {
        body = sweep -> sweep.cannotTell("background " + sweep.isBackground());
        bench.add(check);
        assertThat(bench.sweepCounters().skipped()).containsEntry("odd-name", "background false");

        bench.configure("intervalSeconds", 15.0);
        bench.fabric.advance(Duration.ofSeconds(20));
        assertThat(bench.last().skipped()).containsEntry("odd-name", "background true");
    }

    @Test
    void aSweepWaitsForTheWorkOfACheckAsLongAsThatAsked() {
        var work = new CompletableFuture<String>();
        body = sweep -> sweep.await(
                work,
                Duration.ofMinutes(1),
                text -> sweep.reportSubnet(sweep.topology().origin(), text));
        bench.add(check);
        CompletableFuture<Snapshot> swept = bench.subnet.sweep();
        bench.fabric.advance(Duration.ofSeconds(65));
        work.complete("late");
        assertThat(bench.fabric.await(swept).findings())
                .extracting(Finding::detail)
                .containsExactly("late");

        var endless = new CompletableFuture<String>();
        body = sweep -> sweep.await(endless, Duration.ofMinutes(1), text -> {});
        swept = bench.subnet.sweep();
        bench.fabric.advance(Duration.ofSeconds(75));
        assertThat(bench.fabric.await(swept).incomplete()).containsEntry("odd-name", "it did not end within 71 s");
        assertThat(endless).isCancelled();

        body = sweep ->
                sweep.await(CompletableFuture.failedFuture(new IOException("no luck")), Duration.ZERO, text -> {});
        assertThat(bench.sweep().incomplete().get("odd-name")).contains("no luck");
        assertThat(bench.only("odd-name").unseenSince()).isPresent();
    }

    @Test
    void aLongDetailIsCutAndLongAdviceRefused() {
        body = sweep -> sweep.reportSubnet(sweep.topology().origin(), "x".repeat(1_001));
        bench.add(check);
        assertThat(bench.sweep().findings().get(0).detail()).hasSize(1_000);
        assertThatThrownBy(() -> new Rule("kind", Finding.Severity.WARNING, "x".repeat(201)))
                .hasMessageContaining("up to 200 characters");
    }

    @Test
    void aResultThatHoldsIsKeptUntilTheNextDiscovery() {
        var runs = new AtomicInteger();
        body = sweep -> {
            sweep.holdsUntilDiscovery();
            sweep.reportSubnet(sweep.topology().origin(), "run " + runs.incrementAndGet());
        };
        bench.add(check);
        bench.sweep();
        assertThat(bench.sweepCounters().findings()).extracting(Finding::detail).containsExactly("run 1");
        assertThat(bench.sweep().findings()).extracting(Finding::detail).containsExactly("run 2");
    }

    @Test
    void aRunPastAMillionRequestsIsIncomplete() {
        bench.sweep();
        bench.control.plug(bench.guid(HOST), 1, false);
        Guid gone = bench.guid(HOST);
        body = sweep -> IntStream.rangeClosed(0, 1_000_000)
                .forEach(request -> sweep.ask(sweep.topology().node(gone).orElseThrow(), NAME, name -> {}));
        bench.add(check);
        assertThat(bench.sweep().incomplete().get("odd-name")).contains("at most 1000000 requests");
    }
}
