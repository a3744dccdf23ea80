package org.madrigal.client.pm.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.madrigal.wire.pm.PmCapabilities.ALL_PORT_SELECT;
import static org.madrigal.wire.pm.PmCapabilities.EXTENDED_ERRORS;
import static org.madrigal.wire.pm.PmCapabilities.EXTENDED_WIDTH;
import static org.madrigal.wire.pm.PmCapabilities.EXTENDED_WIDTH_NO_IETF;

import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadException;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.client.pm.NodeCounters;
import org.madrigal.client.pm.Reading;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Address;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.pm.PortCountersExtended;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.SwitchInfo;

/** Against a scripted switch of three ports, whose counters are all the same. */
class PmClientTest {
    @AutoClose
    private final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4");

    private final List<String> requests = new ArrayList<>();
    private int enhancedPort0;
    private boolean silent;

    private final PortCounters basic = PortCounters.TYPE
            .builder()
            .set(PortCounters.SYMBOL_ERRORS, 30_000)
            .set(PortCounters.LINK_DOWNED, 255)
            .set(PortCounters.XMIT_DATA, 1000)
            .set(PortCounters.XMIT_WAIT, 77)
            .build();
    private final PortCountersExtended extended = PortCountersExtended.TYPE
            .builder()
            .set(PortCountersExtended.XMIT_DATA, Long.MIN_VALUE)
            .set(PortCountersExtended.LINK_DOWNED, 300)
            .build();

    private NodeCounters open(int mask, int mask2) {
        ClassPortInfo info = ClassPortInfo.TYPE
                .builder()
                .set(ClassPortInfo.CAPABILITY_MASK, mask)
                .set(ClassPortInfo.CAPABILITY_MASK2, mask2)
                .build();
        NodeInfo node = NodeInfo.TYPE
                .builder()
                .set(NodeInfo.NODE_TYPE, 2)
                .set(NodeInfo.NUM_PORTS, 3)
                .build();
        fabric.deploy((MadAgent) () -> Routes.of(MadClass.PM)
                .onGet(ClassPortInfo.TYPE, exchange -> exchange.reply(info))
                .on(Method.GET, this::answer)
                .on(Method.SET, this::answer)
                .and(Routes.of(MadClass.SMP)
                        .onGet(NodeInfo.TYPE, exchange -> exchange.reply(node))
                        .onGet(
                                SwitchInfo.TYPE,
                                exchange -> exchange.reply(
                                        SwitchInfo.TYPE.zero().with(SwitchInfo.ENHANCED_PORT0, enhancedPort0)))));
        return fabric.await(new PmClient().open(fabric.port(), Address.gsi(fabric.lid("host-00007"))));
    }

    private void answer(Exchange exchange) {
        boolean wide = exchange.request().attributeId() == PortCountersExtended.TYPE.id();
        int mask = wide
                ? exchange.argument(PortCountersExtended.TYPE).selectMask()
                : exchange.argument(PortCounters.TYPE).selectMask();
        requests.add((wide ? "extended " : "basic ")
                + exchange.request().data().get(1)
                + (mask == 0 ? "" : " clear " + Integer.toHexString(mask)));
        if (!silent) {
            exchange.reply(wide ? extended : basic);
        }
    }

    @Test
    void countersThatTheAgentLacksAreLeftOutAndZerosAreNot() {
        Map<Counter, Reading> readings = fabric.await(open(0, 0).read(2));

        assertThat(readings)
                .hasSize(16)
                .doesNotContainKeys(Counter.XMIT_WAIT, Counter.QP1_DROPPED, Counter.UNICAST_RCV_PACKETS)
                .containsEntry(Counter.RCV_ERRORS, new Reading(Counter.RCV_ERRORS, 0, false))
                .containsEntry(Counter.LINK_DOWNED, new Reading(Counter.LINK_DOWNED, 255, true));
        assertThat(readings.get(Counter.XMIT_DATA).amount()).isEqualTo(4000);
        assertThat(requests).containsExactly("basic 2");
    }

    @Test
    void wideCountersWinAndAreUnsigned() {
        Map<Counter, Reading> readings =
                fabric.await(open(EXTENDED_WIDTH_NO_IETF, 0).read(2));

        assertThat(readings.get(Counter.XMIT_DATA).amount()).isEqualTo(BigInteger.TWO.pow(65));
        assertThat(readings.get(Counter.LINK_DOWNED).value()).isEqualTo(255);
        assertThat(readings).doesNotContainKey(Counter.UNICAST_RCV_PACKETS);
    }

    @Test
    void oneRequestIsEnoughWhereErrorCountersAreWideToo() {
        Map<Counter, Reading> readings =
                fabric.await(open(EXTENDED_WIDTH, EXTENDED_ERRORS).read(2));

        assertThat(readings.get(Counter.LINK_DOWNED)).isEqualTo(new Reading(Counter.LINK_DOWNED, 300, false));
        assertThat(requests).containsExactly("extended 2");
    }

    @Test
    void allPortsIsOneRequestWithAllPortSelect() {
        fabric.await(open(ALL_PORT_SELECT, 0).read(Counter.ALL_PORTS));

        assertThat(requests).containsExactly("basic 255");
    }

    @Test
    void allPortsIsOtherwiseASumThatSaturates() {
        Map<Counter, Reading> readings = fabric.await(open(EXTENDED_WIDTH, 0).read(Counter.ALL_PORTS));

        assertThat(readings.get(Counter.SYMBOL_ERRORS)).isEqualTo(new Reading(Counter.SYMBOL_ERRORS, 65_535, true));
        assertThat(readings.get(Counter.XMIT_DATA)).isEqualTo(new Reading(Counter.XMIT_DATA, -1, true));
        assertThat(requests).containsExactly("basic 1", "basic 2", "basic 3", "extended 1", "extended 2", "extended 3");
    }

    @Test
    void anEnhancedPort0IsOneOfAllPorts() {
        enhancedPort0 = 1;

        assertThat(fabric.await(open(0, 0).read(Counter.ALL_PORTS))
                        .get(Counter.XMIT_DATA)
                        .value())
                .isEqualTo(4000);
    }

    @Test
    void clearingLeavesTheNarrowDataCountersOutWhereThereAreWideOnes() {
        fabric.await(open(EXTENDED_WIDTH, 0).clear(1, EnumSet.allOf(Counter.class)));

        assertThat(requests).containsExactly("basic 1 clear fff", "extended 1 clear ff");
    }

    @Test
    void cancellingEndsTheRetriesAndTheRestOfThePorts() {
        silent = true;
        CompletableFuture<?> reading = open(0, 0).read(Counter.ALL_PORTS);
        fabric.advanceUntil(() -> !requests.isEmpty());

        reading.cancel(true);
        fabric.advance(Duration.ofMinutes(1));

        assertThat(requests).containsExactly("basic 1");
    }

    @Test
    void aFailureNamesTheAttributeThePortAndTheLid() {
        silent = true;
        NodeCounters node = open(0, 0);

        assertThatThrownBy(() -> fabric.await(node.read(2)))
                .isInstanceOf(MadException.class)
                .hasMessageStartingWith("Get(PortCounters of port 2) to LID " + fabric.lid("host-00007"));
    }
}
