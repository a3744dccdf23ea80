package org.madrigal.monitor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.madrigal.monitor.internal.Bench.HOST;
import static org.madrigal.monitor.internal.Bench.LEAF;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.madrigal.agent.pma.internal.Pma;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Sample;
import org.madrigal.monitor.Snapshot;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.pm.PortCountersExtended;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.NodeDescription;

class CountersTest extends MonitorTestBase {
    private static final String FAR_HOST = "host-00016";

    @ParameterizedTest
    @EnumSource(names = {"X1", "X2", "X4"})
    void aWordIsFourBytesAtEveryWidth(LinkWidth width) {
        bench.control.limit(bench.guid(HOST), 1, width, LinkSpeed.HDR);
        PortCountersExtended fixed = PortCountersExtended.ofPort(1).with(PortCountersExtended.XMIT_DATA, 1000);
        bench.override(HOST, Routes.of(MadClass.PM).onGet(PortCountersExtended.TYPE, it -> it.reply(fixed)));

        bench.sweep();

        assertThat(bench.total(HOST, 1, Counter.XMIT_DATA)).isEqualTo(4000);
    }

    @Test
    void narrowCountersAtTheirMaximumAreFlaggedAndNotCleared() {
        bench.limitCapabilities(PmCapabilities.EXTENDED_WIDTH);
        Map<Counter, Long> full = Map.of(
                Counter.SYMBOL_ERRORS, 65535L, Counter.LINK_DOWNED, 255L, Counter.EXCESSIVE_BUFFER_OVERRUNS, 15L);
        full.forEach((counter, value) -> bench.set(LEAF, 2, counter, value));

        bench.sweep();

        full.forEach((counter, value) -> {
            assertThat(bench.total(LEAF, 2, counter)).isEqualTo(value);
            assertThat(bench.status(LEAF, 2).saturated(counter)).isTrue();
        });
        assertThat(bench.status(LEAF, 2).saturated(Counter.RCV_ERRORS)).isFalse();
        assertThat(bench.sent).extracting(Mad::method).containsOnly(Method.GET);
    }

    @Test
    void wideCountersArePreferredAndUnsigned() {
        bench.set(LEAF, 2, Counter.SYMBOL_ERRORS, Long.MAX_VALUE - 1);
        bench.set(LEAF, 2, Counter.XMIT_DATA, Long.MIN_VALUE);
        bench.sweep();
        bench.set(LEAF, 2, Counter.SYMBOL_ERRORS, Long.MIN_VALUE + 8);

        bench.sweepCounters();

        PortStatus status = bench.status(LEAF, 2);
        assertThat(Long.toUnsignedString(bench.total(LEAF, 2, Counter.SYMBOL_ERRORS)))
                .isEqualTo("9223372036854775816");
        assertThat(status.rate(Counter.SYMBOL_ERRORS).orElseThrow()).isCloseTo(1, withinPercentage(1));
        assertThat(status.saturated(Counter.SYMBOL_ERRORS)).isFalse();
        assertThat(status.amount(Counter.XMIT_DATA).orElseThrow()).isCloseTo(0x1p65, withinPercentage(1e-9));
        assertThat(status.total(Counter.XMIT_DATA)).hasValue(-1);
    }

    @Test
    void readingsOf100And3Total103() {
        bench.set(LEAF, 2, Counter.RCV_ERRORS, 100);
        bench.sweep();
        bench.set(LEAF, 2, Counter.RCV_ERRORS, 3);
        bench.sweepCounters();
        assertThat(bench.total(LEAF, 2, Counter.RCV_ERRORS)).isEqualTo(103);

        bench.set(LEAF, 2, Counter.RCV_ERRORS, 5);
        bench.sweepCounters();
        assertThat(bench.total(LEAF, 2, Counter.RCV_ERRORS)).isEqualTo(105);
    }

    @Test
    void totalsGoOnAcrossAReboot() {
        bench.set(HOST, 1, Counter.MULTICAST_XMIT_PACKETS, 700);
        bench.sweep();
        bench.control.plug(bench.guid(HOST), 1, false);
        bench.sweepCounters();
        assertThat(bench.total(HOST, 1, Counter.MULTICAST_XMIT_PACKETS)).isEqualTo(700);

        Stream.of(Counter.values()).forEach(counter -> bench.set(HOST, 1, counter, 0));
        bench.control.plug(bench.guid(HOST), 1, true);
        bench.set(HOST, 1, Counter.MULTICAST_XMIT_PACKETS, 20);
        bench.sweep();

        assertThat(bench.total(HOST, 1, Counter.MULTICAST_XMIT_PACKETS)).isEqualTo(720);
    }

    @Test
    void twoHostsThatSwapLidsUnannouncedKeepTheirTotals() {
        bench.set(HOST, 1, Counter.SYMBOL_ERRORS, 500);
        bench.set(FAR_HOST, 1, Counter.SYMBOL_ERRORS, 7);
        bench.sweep();
        Lid far = bench.fabric.lid(FAR_HOST);
        bench.exchangeLids(HOST, FAR_HOST);
        bench.sweepCounters();

        assertThat(bench.status(HOST, 1).port().lid()).isEqualTo(far);
        assertThat(bench.status(HOST, 1).state()).isEqualTo(PortStatus.State.ACTIVE);
        assertThat(bench.total(HOST, 1, Counter.SYMBOL_ERRORS)).isEqualTo(500);
        assertThat(bench.total(FAR_HOST, 1, Counter.SYMBOL_ERRORS)).isEqualTo(7);
    }

    @Test
    void clearingKeepsTheTotalAndLeavesTheDataCountersAlone() {
        bench.limitCapabilities(PmCapabilities.EXTENDED_WIDTH);
        bench.configure("clearCounters", true);
        bench.set(LEAF, 2, Counter.SYMBOL_ERRORS, 60_000);
        bench.set(LEAF, 2, Counter.RCV_ERRORS, 9);
        bench.set(LEAF, 2, Counter.XMIT_DATA, 1L << 40);

        bench.sweep();

        assertThat(bench.sent.stream().filter(mad -> mad.method() == Method.SET))
                .extracting(mad -> PortCounters.TYPE.decode(mad.data()).selectMask())
                .containsExactly(Counter.SYMBOL_ERRORS.basicSelect());
        assertThat(bench.control.counter(bench.guid(LEAF), 2, Counter.SYMBOL_ERRORS))
                .isZero();
        assertThat(bench.control.counter(bench.guid(LEAF), 2, Counter.XMIT_DATA))
                .isGreaterThanOrEqualTo(1L << 40);

        bench.set(LEAF, 2, Counter.SYMBOL_ERRORS, 61_000);
        bench.sweepCounters();
        assertThat(bench.total(LEAF, 2, Counter.SYMBOL_ERRORS)).isEqualTo(121_000);
    }

    @Test
    void countersThatANodeDoesNotKeepAreLeftOut() {
        bench.limitCapabilities(PmCapabilities.EXTENDED_WIDTH_NO_IETF);

        bench.sweep();

        assertThat(Stream.of(Counter.values())
                        .filter(it -> bench.status(LEAF, 2).total(it).isEmpty()))
                .containsExactlyInAnyOrder(
                        Counter.XMIT_WAIT,
                        Counter.QP1_DROPPED,
                        Counter.UNICAST_XMIT_PACKETS,
                        Counter.UNICAST_RCV_PACKETS,
                        Counter.MULTICAST_XMIT_PACKETS,
                        Counter.MULTICAST_RCV_PACKETS);
    }

    @Test
    void eachPortIsAskedByItsOwnNumberWithOrWithoutAllPortSelect() {
        bench.limitCapabilities(0);
        IntStream.rangeClosed(1, 4).forEach(port -> bench.set(LEAF, port, Counter.RCV_ERRORS, 10L * port));

        bench.sweep();

        assertThat(IntStream.rangeClosed(1, 4).mapToObj(port -> bench.total(LEAF, port, Counter.RCV_ERRORS)))
                .containsExactly(10L, 20L, 30L, 40L);
    }

    @Test
    void aSwitchWhoseSumShowsNoErrorsIsNotAskedForThemPortByPort() {
        bench.limitCapabilities(PmCapabilities.EXTENDED_WIDTH | PmCapabilities.ALL_PORT_SELECT);
        bench.sweep();
        int switches = 20;
        int hosts = 16;

        bench.sweepCounters();
        assertThat(bench.sent(MadClass.PM)).hasSize(LINKED_PORTS + switches + hosts);
        assertThat(bench.total(LEAF, 3, Counter.RCV_ERRORS)).isZero();
        assertThat(bench.total(LEAF, 3, Counter.XMIT_DATA)).isPositive();

        bench.set(LEAF, 3, Counter.RCV_ERRORS, 1);

        bench.sweepCounters();
        assertThat(bench.sent(MadClass.PM)).hasSize(LINKED_PORTS + switches + hosts + 4);
        assertThat(IntStream.rangeClosed(1, 4).mapToObj(port -> bench.total(LEAF, port, Counter.RCV_ERRORS)))
                .containsExactly(0L, 0L, 1L, 0L);
    }

    @Test
    void aSwitchThatRefusesTheSumIsReadPortByPort() {
        bench.limitCapabilities(PmCapabilities.EXTENDED_WIDTH | PmCapabilities.ALL_PORT_SELECT);
        bench.override(LEAF, Routes.of(MadClass.PM).onGet(PortCounters.TYPE, exchange -> {
            if (exchange.argument(PortCounters.TYPE).get(PortCounters.PORT_SELECT) == Counter.ALL_PORTS) {
                exchange.refuse(Status.INVALID_VALUE);
            } else {
                exchange.decline();
            }
        }));
        bench.set(LEAF, 3, Counter.RCV_ERRORS, 1);

        bench.sweep();

        assertThat(bench.total(LEAF, 3, Counter.RCV_ERRORS)).isOne();
    }

    @Test
    void healthyPortsAndAdaptersAreThereWithTheirZeros() {
        assertThat(bench.sweep().ports()).hasSize(LINKED_PORTS).allSatisfy(status -> {
            assertThat(status.state()).isEqualTo(PortStatus.State.ACTIVE);
            assertThat(status.total(Counter.SYMBOL_ERRORS)).hasValue(0);
        });
        assertThat(bench.last().findings()).isEmpty();
    }

    @Test
    void anAnswerWithABadStatusIsNoSample() {
        bench.override(
                HOST, Routes.of(MadClass.PM).onGet(PortCountersExtended.TYPE, it -> it.refuse(Status.INVALID_VALUE)));

        bench.sweep();

        assertThat(bench.status(HOST, 1).sampled()).isEmpty();
        assertThat(bench.last().findings()).singleElement().asString().contains("status " + Status.INVALID_VALUE);
    }

    @Test
    void aRedirectIsFollowed() {
        MadAgent elsewhere = new Pma();
        bench.fabric.deploy(
                elsewhere,
                Map.of(
                        Serves.PORTS,
                        "(node.name=" + HOST + ")",
                        Serves.OWN_QUEUE_PAIR,
                        true,
                        Serves.NAME,
                        "moved",
                        "service.ranking",
                        10));
        bench.set(HOST, 1, Counter.RCV_ERRORS, 4);

        bench.sweep();

        assertThat(bench.fabric.redirects().list()).hasSize(1);
        assertThat(bench.total(HOST, 1, Counter.RCV_ERRORS)).isEqualTo(4);
    }

    @Test
    void aNewNameKeepsTheCounters() {
        bench.set(HOST, 1, Counter.RCV_ERRORS, 100);
        bench.sweep();
        bench.set(HOST, 1, Counter.RCV_ERRORS, 1);
        bench.override(
                HOST,
                Routes.of(MadClass.DIRECTED_SMP)
                        .onGet(NodeDescription.TYPE, it -> it.reply(NodeDescription.of("new"))));

        bench.sweep();

        assertThat(bench.status(HOST, 1).port().node().name()).isEqualTo("new");
        assertThat(bench.total(HOST, 1, Counter.RCV_ERRORS)).isEqualTo(101);
    }

    @Test
    void ratesAndLoadFillABoundedHistory() {
        bench.configure("history", 3);
        bench.control.raiseCounter(bench.guid(LEAF), 2, Counter.RCV_DATA, 25e9 / 4 / 2);
        assertThat(bench.sweep().ports()).allMatch(status -> status.load().isEmpty());

        List<Instant> times = Stream.generate(bench::sweepCounters)
                .limit(5)
                .map(Snapshot::time)
                .toList();

        assertThat(bench.status(LEAF, 2).load().orElseThrow()).isCloseTo(0.5, withinPercentage(0.1));
        List<Sample> history = bench.subnet.history(bench.guid(LEAF), 2);
        assertThat(history).extracting(Sample::time).isEqualTo(times.subList(2, 5));
        assertThat(history.get(0).receiveBytes()).isCloseTo(12.5e9, withinPercentage(0.1));
        assertThat(bench.subnet.history(bench.guid(LEAF), 99)).isEmpty();
    }
}
