package org.madrigal.agent.sma.internal;

import java.util.Arrays;
import org.madrigal.api.internal.hardware.NodeHardware.Table;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.GuidInfo;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.MulticastForwardingTable;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PKeyTable;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.SlToVlTable;
import org.madrigal.wire.smp.SwitchInfo;
import org.madrigal.wire.smp.VlArbitrationTable;

/** The attributes that are a block of a table. Each reads its own modifier, and checks it against the table's size. */
final class TableAttributes {
    private static final int PORTS_PER_MASK = 16;

    private TableAttributes() {}

    static void guids(Smp smp) {
        long block = smp.modifier();
        int capacity = smp.node().portInfo(smp.ownPort()).get(PortInfo.GUID_CAP);
        GuidInfo wanted = smp.exchange().argument(GuidInfo.TYPE);
        if (block == 0) {
            // Entry 0 is the port's own GUID, which is read-only.
            wanted = wanted.with(GuidInfo.guid(0), smp.node().nodeInfo().get(NodeInfo.PORT_GUID));
        }
        int entries = entries(capacity, block, GuidInfo.ENTRIES);
        transfer(smp, Table.GUIDS, smp.ownPort(), (int) block, first(entries, GuidInfo.ENTRIES, wanted.toPayload()));
    }

    static void pKeys(Smp smp) {
        int block = bits(smp, 0, 16);
        int port = smp.atSwitch() ? bits(smp, 16, 16) : smp.ownPort();
        int capacity = port == smp.ownPort()
                ? smp.node().nodeInfo().get(NodeInfo.PARTITION_CAP)
                : switchInfo(smp).get(SwitchInfo.PARTITION_ENFORCEMENT_CAP);
        int entries = entries(capacity, block, PKeyTable.ENTRIES);
        transfer(smp, Table.P_KEYS, port, block, first(entries, PKeyTable.ENTRIES, data(smp)));
    }

    static void slToVl(Smp smp) {
        int exit = smp.atSwitch() ? bits(smp, 0, 8) : smp.ownPort();
        int entry = smp.atSwitch() ? bits(smp, 8, 8) : 0;
        Payload lanes = data(smp).slice(0, SlToVlTable.TYPE.size());
        transfer(smp, Table.SL_TO_VL, exit, entry, entry <= smp.portCount() ? lanes : Payload.EMPTY);
    }

    static void vlArbitration(Smp smp) {
        int port = smp.atSwitch() ? bits(smp, 0, 16) : smp.ownPort();
        int block = bits(smp, 16, 16) - 1;
        if (port > smp.portCount() || block < 0 || block > 3) {
            smp.refuseValue();
            return;
        }
        int capacity = smp.node()
                .portInfo(port)
                .get(block < 2 ? PortInfo.VL_ARBITRATION_LOW_CAP : PortInfo.VL_ARBITRATION_HIGH_CAP);
        int entries = entries(capacity, block % 2, VlArbitrationTable.ENTRIES);
        transfer(smp, Table.VL_ARBITRATION, port, block, first(entries, VlArbitrationTable.ENTRIES, data(smp)));
    }

    static void linearForwarding(Smp smp) {
        if (!smp.atSwitch()) {
            smp.refuseAttribute();
            return;
        }
        long block = smp.modifier();
        boolean exists = block * LinearForwardingTable.ENTRIES < switchInfo(smp).get(SwitchInfo.LINEAR_FDB_CAP);
        transfer(smp, Table.LINEAR_FORWARDING, 0, (int) block, exists ? data(smp) : Payload.EMPTY);
    }

    static void multicastForwarding(Smp smp) {
        if (!smp.atSwitch()) {
            smp.refuseAttribute();
            return;
        }
        int block = bits(smp, 0, 9);
        int group = bits(smp, 28, 4);
        int capacity =
                group * PORTS_PER_MASK <= smp.portCount() ? switchInfo(smp).get(SwitchInfo.MULTICAST_FDB_CAP) : 0;
        int entries = entries(capacity, block, MulticastForwardingTable.ENTRIES);
        Payload masks = first(entries, MulticastForwardingTable.ENTRIES, data(smp));
        transfer(smp, Table.MULTICAST_FORWARDING, 0, block * 16 + group, masks);
    }

    /** @param contents what a Set would write; empty if the table has no such block */
    private static void transfer(Smp smp, Table table, int port, int block, Payload contents) {
        if (contents.length() == 0 || port > smp.portCount()) {
            smp.refuseValue();
            return;
        }
        if (smp.isSet()) {
            smp.node().write(table, port, block, contents);
        }
        smp.exchange().reply(smp.node().read(table, port, block));
    }

    /** How many entries of a block lie within a table's capacity. */
    private static int entries(int capacity, long block, int perBlock) {
        return (int) Math.max(0, Math.min(perBlock, capacity - block * perBlock));
    }

    /** The block with only its first {@code entries} entries kept and the rest zeroed. Empty if that number is 0. */
    private static Payload first(int entries, int perBlock, Payload block) {
        if (entries == 0) {
            return Payload.EMPTY;
        }
        int kept = block.length() / perBlock * entries;
        return Payload.wrap(Arrays.copyOf(block.slice(0, kept).toByteArray(), block.length()));
    }

    private static int bits(Smp smp, int lowest, int count) {
        return (int) (smp.modifier() >>> lowest) & ((1 << count) - 1);
    }

    private static Payload data(Smp smp) {
        return smp.exchange().request().data();
    }

    private static SwitchInfo switchInfo(Smp smp) {
        return smp.node().switchInfo().orElseThrow();
    }
}
