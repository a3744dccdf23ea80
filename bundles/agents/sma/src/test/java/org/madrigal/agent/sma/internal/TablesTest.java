package org.madrigal.agent.sma.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.api.Request;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.GuidInfo;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.MulticastForwardingTable;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;
import org.madrigal.wire.smp.SwitchInfo;

class TablesTest extends SmaTestBase {
    TablesTest() {
        super("");
    }

    @ParameterizedTest
    @CsvSource({
        // attribute, the modifier that is written, another that must stay, and the bytes that the block has room for
        "0x14, 3, 2, 64",
        "0x16, 0x20000, 0x30000, 64",
        "0x16, 0, 0x10000, 16",
        "0x17, 0x0102, 0x0201, 8",
        "0x18, 0x10002, 0x30002, 16",
        "0x19, 767, 766, 64",
        "0x1B, 511, 510, 62"
    })
    void aBlockKeepsWhatFitsAndLeavesTheOthers(int attribute, long modifier, long other, int room) {
        Payload before = exchange(Method.GET, attribute, other).data();
        String kept = "03".repeat(room) + "00".repeat(64 - room);

        assertThat(exchange(Method.SET, attribute, modifier).data().toHex()).isEqualTo(kept);
        assertThat(exchange(Method.GET, attribute, modifier).data().toHex()).isEqualTo(kept);
        assertThat(exchange(Method.GET, attribute, other).data()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({
        "0x14, 4",
        "0x14, 0xFFFFFFFF",
        "0x16, 1",
        "0x16, 0x50000",
        "0x17, 0x0005",
        "0x17, 0x0500",
        "0x18, 0x00001",
        "0x18, 0x20001",
        "0x18, 0x50001",
        "0x18, 0x10005",
        "0x19, 768",
        "0x19, 0xFFFFFFFF",
        "0x1B, 0x10000000"
    })
    void aBlockPastTheTableIsRefused(int attribute, long modifier) {
        assertThat(exchange(Method.GET, attribute, modifier).status()).isEqualTo(Status.INVALID_VALUE);
        assertThat(exchange(Method.SET, attribute, modifier).status()).isEqualTo(Status.INVALID_VALUE);
    }

    @Test
    void anAdapterHasNoSwitchAttributes() {
        assertRefused(Status.UNSUPPORTED_ATTRIBUTE, () -> get(HOST, SwitchInfo.TYPE, 0));
        assertRefused(Status.UNSUPPORTED_ATTRIBUTE, () -> get(HOST, LinearForwardingTable.TYPE, 0));
        assertRefused(Status.UNSUPPORTED_ATTRIBUTE, () -> get(HOST, MulticastForwardingTable.TYPE, 0));
    }

    @Test
    void thePortsOwnGuidCannotBeOverwritten() {
        GuidInfo result = set(HOST, GuidInfo.TYPE.zero().with(GuidInfo.guid(1), Guid.of(7)), 0);

        assertThat(result.get(GuidInfo.guid(0)))
                .isEqualTo(get(HOST, NodeInfo.TYPE, 0).get(NodeInfo.PORT_GUID));
        assertThat(result.get(GuidInfo.guid(1))).isEqualTo(Guid.of(7));
    }

    @Test
    void aLinkChangeSetsABitThatOnlyAOneClears() {
        SwitchInfo quiet = get(LEAF, SwitchInfo.TYPE, 0);
        fabric.control().plug(fabric.control().find("host-00002"), 1, false);

        assertThat(quiet.get(SwitchInfo.PORT_STATE_CHANGE)).isZero();
        SwitchInfo changed = set(LEAF, quiet, 0);
        assertThat(changed.get(SwitchInfo.PORT_STATE_CHANGE)).isOne();
        assertThat(set(LEAF, changed, 0)).isEqualTo(quiet);
    }

    @Test
    void onceATableHasBeenWrittenLinksAndRoutesAreLeftToWhoeverWroteIt() {
        LinearForwardingTable table = set(LEAF, get(LEAF, LinearForwardingTable.TYPE, 0), 0);
        Guid leaf = fabric.control().find("leaf-01-01");

        fabric.control().plug(leaf, 3, false);
        assertThat(get(LEAF, LinearForwardingTable.TYPE, 0)).isEqualTo(table);
        fabric.control().plug(leaf, 3, true);
        assertThat(get(LEAF, PortInfo.TYPE, 3).state()).isEqualTo(PortState.INITIALIZE);
    }

    private Mad exchange(Method method, int attribute, long modifier) {
        Mad smp = Mad.builder(MadClass.SMP, method, attribute)
                .modifier(modifier)
                .data(Payload.wrap(HexFormat.of().parseHex("03".repeat(64))))
                .build();
        return fabric.call(Request.of(smp).to(LEAF)).mad();
    }
}
