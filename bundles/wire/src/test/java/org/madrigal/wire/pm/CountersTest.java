package org.madrigal.wire.pm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Payload;

class CountersTest {
    private static Payload hex(String digits) {
        return Payload.copyOf(HexFormat.of().parseHex(digits.replace(" ", "")));
    }

    @Test
    void portCountersLieWherePerfqueryReadsThem() {
        PortCounters counters =
                PortCounters.TYPE.decode(hex("00c8 1234 ffff 02 83 0004 0005 0006 0007 08 09 03 ab 000c 000d"
                        + "ffffffff 80000000 00000010 00000011 00000012"));

        assertThat(counters)
                .hasToString("PortCounters[PortSelect=200, CounterSelect=0x1234, SymbolErrorCounter=65535, "
                        + "LinkErrorRecoveryCounter=2, LinkDownedCounter=131, PortRcvErrors=4, PortRcvRemotePhysicalErrors=5, "
                        + "PortRcvSwitchRelayErrors=6, PortXmitDiscards=7, PortXmitConstraintErrors=8, "
                        + "PortRcvConstraintErrors=9, CounterSelect2=0x03, LocalLinkIntegrityErrors=10, "
                        + "ExcessiveBufferOverrunErrors=11, QP1Dropped=12, VL15Dropped=13, PortXmitData=4294967295, "
                        + "PortRcvData=2147483648, PortXmitPkts=16, PortRcvPkts=17, PortXmitWait=18]");
        assertThat(counters.selectMask()).isEqualTo(0x31234);
    }

    @ParameterizedTest
    @CsvSource({
        "PortXmitData, 8",
        "PortRcvPkts, 32",
        "PortMulticastRcvPkts, 64",
        "SymbolErrorCounter, 72",
        "VL15Dropped, 160",
        "PortXmitWait, 168",
        "qp1dropped, 176"
    })
    void extendedCountersAreUnsigned64BitValues(String name, int offset) {
        var counters = PortCountersExtended.TYPE.decode(
                hex("00".repeat(offset) + "fffffffffffffffe" + "00".repeat(176 - offset)));

        assertThat(Counter.named(name).orElseThrow().extendedField().text(counters))
                .isEqualTo("18446744073709551614");
    }

    @Test
    void selectBitsPastSixteenGoToCounterSelect2() {
        int basic =
                Counter.LINK_DOWNED.basicSelect() | Counter.RCV_PACKETS.basicSelect() | Counter.XMIT_WAIT.basicSelect();
        int extended = Counter.RCV_PACKETS.extendedSelect()
                | Counter.SYMBOL_ERRORS.extendedSelect()
                | Counter.QP1_DROPPED.extendedSelect();

        assertThat(PortCounters.clearing(3, basic).toPayload())
                .isEqualTo(hex("0003 8004" + "00".repeat(14) + "01" + "00".repeat(25)));
        assertThat(PortCountersExtended.clearing(255, extended).toPayload())
                .isEqualTo(hex("00ff 0008 00002001" + "00".repeat(176)));
    }

    @Test
    void capabilitiesSayWhichCountersAreKept() {
        var noIetf = new PmCapabilities(0x0400, 0);
        var full = PmCapabilities.of(ClassPortInfo.TYPE.decode(hex("0101 9300 00000052" + "00".repeat(64))));

        assertThat(Counter.values())
                .filteredOn(noIetf::keepsExtended)
                .containsExactly(Counter.XMIT_DATA, Counter.RCV_DATA, Counter.XMIT_PACKETS, Counter.RCV_PACKETS);
        assertThat(Counter.values())
                .filteredOn(noIetf::keepsBasic)
                .hasSize(16)
                .doesNotContain(Counter.XMIT_WAIT, Counter.QP1_DROPPED);
        assertThat(Counter.values()).allMatch(full::keepsExtended);
    }
}
