package org.madrigal.agent.pma.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.madrigal.api.Request;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Lid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.pm.PortCountersExtended;

class PmaTest {
    @AutoClose
    final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4", new Pma());

    final Lid leaf = fabric.lid("leaf-01-01");
    final Lid host = fabric.lid("host-00002");

    @Test
    void onlyASwitchOffersAllPortSelect() {
        assertThat(PmCapabilities.of(fabric.call(Request.get(ClassPortInfo.TYPE).to(leaf))))
                .isEqualTo(new PmCapabilities(0x9300, 2));
        assertThat(PmCapabilities.of(fabric.call(Request.get(ClassPortInfo.TYPE).to(host))))
                .isEqualTo(new PmCapabilities(0x9200, 2));
    }

    @Test
    void theCountersCountTheMadsThatReadThem() {
        Request<PortCounters> read = Request.get(PortCounters.ofPort(1)).to(host);
        fabric.call(read);
        PortCounters second = fabric.call(read);

        assertThat(second.get(PortCounters.RCV_PACKETS)).isEqualTo(2);
        assertThat(second.get(PortCounters.XMIT_DATA)).isEqualTo(72);
    }

    @ParameterizedTest
    @EnumSource(Counter.class)
    void aNarrowFieldStopsAtItsMaximumWhileTheWideOneHasAll64Bits(Counter counter) {
        put(3, counter, -2);

        assertThat(extended(3).get(counter.extendedField())).isEqualTo(-2);
        counter.basicField().ifPresent(field -> assertThat(basic(3).get(field)).isEqualTo(field.max()));
    }

    @Test
    void aWideCounterStopsToo() {
        put(1, Counter.RCV_DATA, -10);

        assertThat(extended(1).get(PortCountersExtended.RCV_DATA)).isEqualTo(-1);
    }

    @ParameterizedTest
    @EnumSource(Counter.class)
    void aSetClearsTheSelectedCounterAlone(Counter selected) {
        Arrays.stream(Counter.values()).forEach(counter -> put(3, counter, 9));
        Arrays.stream(Counter.values()).forEach(counter -> put(4, counter, 9));

        PortCountersExtended reply =
                fabric.call(Request.set(PortCountersExtended.clearing(3, selected.extendedSelect()))
                        .to(leaf));
        fabric.call(
                Request.set(PortCounters.clearing(4, selected.basicSelect())).to(leaf));

        for (Counter counter : Counter.values()) {
            assertThat(reply.get(counter.extendedField())).isEqualTo(counter == selected ? 0 : 9);
            assertThat(extended(4).get(counter.extendedField()))
                    .isEqualTo(counter == selected && counter.basicSelect() != 0 ? 0 : 9);
        }
    }

    @Test
    void aSetWritesNoValuesAndAGetClearsNothing() {
        put(3, Counter.SYMBOL_ERRORS, 5);

        fabric.call(Request.set(PortCounters.ofPort(3).with(PortCounters.SYMBOL_ERRORS, 77))
                .to(leaf));
        fabric.call(Request.get(PortCounters.clearing(3, -1)).to(leaf));

        assertThat(basic(3).get(PortCounters.SYMBOL_ERRORS)).isEqualTo(5);
    }

    @Test
    void allPortsAreSummedWithSaturationAndClearedTogether() {
        put(2, Counter.SYMBOL_ERRORS, 40_000);
        put(4, Counter.SYMBOL_ERRORS, 30_000);
        put(2, Counter.XMIT_WAIT, Long.MIN_VALUE);
        put(4, Counter.XMIT_WAIT, Long.MIN_VALUE);

        assertThat(basic(255).get(PortCounters.SYMBOL_ERRORS)).isEqualTo(65_535);
        assertThat(extended(255).get(PortCountersExtended.SYMBOL_ERRORS)).isEqualTo(70_000);
        assertThat(extended(255).get(PortCountersExtended.XMIT_WAIT)).isEqualTo(-1);

        fabric.call(Request.set(PortCounters.clearing(255, 1)).to(leaf));
        assertThat(basic(255).get(PortCounters.SYMBOL_ERRORS)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"leaf-01-01, 5", "leaf-01-01, 254", "host-00002, 0", "host-00002, 2", "host-00002, 255"})
    void aPortThatTheNodeLacksIsABadField(String node, int port) {
        assertThatThrownBy(
                        () -> fabric.call(Request.get(PortCounters.ofPort(port)).to(fabric.lid(node))))
                .hasMessageContaining("status 0x001c");
    }

    private void put(int port, Counter counter, long value) {
        fabric.control().setCounter(fabric.control().find("leaf-01-01"), port, counter, value);
    }

    private PortCounters basic(int port) {
        return fabric.call(Request.get(PortCounters.ofPort(port)).to(leaf));
    }

    private PortCountersExtended extended(int port) {
        return fabric.call(Request.get(PortCountersExtended.ofPort(port)).to(leaf));
    }
}
