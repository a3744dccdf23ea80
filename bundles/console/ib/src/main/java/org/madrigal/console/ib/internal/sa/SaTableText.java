package org.madrigal.console.ib.internal.sa;

import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.madrigal.client.routes.internal.SwitchTable;
import org.madrigal.console.ib.internal.stock.Dump;
import org.madrigal.console.internal.text.Text;
import org.madrigal.wire.sa.GuidInfoRecord;
import org.madrigal.wire.sa.LinearForwardingRecord;
import org.madrigal.wire.sa.LinkRecord;
import org.madrigal.wire.sa.MulticastForwardingRecord;
import org.madrigal.wire.sa.PKeyRecord;
import org.madrigal.wire.sa.SlToVlRecord;
import org.madrigal.wire.sa.VlArbitrationRecord;
import org.madrigal.wire.smp.GuidInfo;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.MulticastForwardingTable;
import org.madrigal.wire.smp.PKeyTable;
import org.madrigal.wire.smp.SlToVlTable;
import org.madrigal.wire.smp.VlArbitrationTable;

/** The stock saquery's text for links, and for the blocks of a node's tables. */
final class SaTableText {
    private static final int WIDTH = 27;

    private SaTableText() {}

    static String link(LinkRecord link) {
        return new Dump("LinkRecord", WIDTH)
                .show("FromLID", link.get(LinkRecord.FROM_LID))
                .show("FromPort", link.get(LinkRecord.FROM_PORT))
                .show("ToPort", link.get(LinkRecord.TO_PORT))
                .show("ToLID", link.get(LinkRecord.TO_LID))
                .text();
    }

    static String lanes(SlToVlRecord record) {
        SlToVlTable table = record.get(SlToVlRecord.TABLE);
        return new Dump("SL2VLTableRecord", WIDTH)
                .show("LID", record.get(SlToVlRecord.LID))
                .show("InPort", record.get(SlToVlRecord.IN_PORT))
                .show("OutPort", record.get(SlToVlRecord.OUT_PORT))
                .line("SL:" + cells(0, 16, "%2d|", level -> level))
                .line("VL:" + cells(0, 16, "%2d|", level -> table.get(SlToVlTable.lane(level))))
                .text();
    }

    static String arbitration(VlArbitrationRecord record) {
        VlArbitrationTable table = record.get(VlArbitrationRecord.TABLE);
        Dump dump = new Dump("VLArbTableRecord", WIDTH)
                .show("LID", record.get(VlArbitrationRecord.LID))
                .show("Port", record.get(VlArbitrationRecord.PORT))
                .show("Block", record.get(VlArbitrationRecord.BLOCK));
        for (int first = 0; first < VlArbitrationTable.ENTRIES; first += 16) {
            dump.line("VL    :" + cells(first, 16, "%2d|", entry -> table.get(VlArbitrationTable.lane(entry))))
                    .line("Weight:" + cells(first, 16, "%2d|", entry -> table.get(VlArbitrationTable.weight(entry))));
        }
        return dump.text();
    }

    static String pKeys(PKeyRecord record) {
        PKeyTable table = record.get(PKeyRecord.TABLE);
        Dump dump = new Dump("PKeyTableRecord", WIDTH)
                .show("LID", record.get(PKeyRecord.LID))
                .show("Port", record.get(PKeyRecord.PORT))
                .show("Block", record.get(PKeyRecord.BLOCK))
                .line("PKey Table:");
        for (int first = 0; first < PKeyTable.ENTRIES; first += 8) {
            dump.line(cells(first, 8, "0x%04x ", entry -> table.get(PKeyTable.pKey(entry)))
                    .strip());
        }
        return dump.append("\n").text();
    }

    static String linear(LinearForwardingRecord record) {
        LinearForwardingTable table = record.get(LinearForwardingRecord.TABLE);
        int block = record.get(LinearForwardingRecord.BLOCK);
        Dump dump = new Dump("LFT Record", WIDTH)
                .show("LID", record.get(LinearForwardingRecord.LID))
                .show("Block", block)
                .line("LFT:")
                .line("LID\tPort Number");
        for (int entry = 0; entry < LinearForwardingTable.ENTRIES; entry++) {
            dump.line((block * LinearForwardingTable.ENTRIES + entry) + "\t"
                    + table.get(LinearForwardingTable.port(entry)));
        }
        return dump.append("\n").text();
    }

    static String multicast(MulticastForwardingRecord record) {
        MulticastForwardingTable table = record.get(MulticastForwardingRecord.TABLE);
        int block = record.get(MulticastForwardingRecord.BLOCK);
        Dump dump = new Dump("MFT Record", WIDTH)
                .show("LID", record.get(MulticastForwardingRecord.LID))
                .show("Position", record.get(MulticastForwardingRecord.POSITION))
                .show("Block", block)
                .line("MFT:")
                .line("MLID\tPort Mask");
        int first = SwitchTable.FIRST_MULTICAST + block * MulticastForwardingTable.ENTRIES;
        for (int entry = 0; entry < MulticastForwardingTable.ENTRIES; entry++) {
            dump.line("0x%04x\t0x%04x".formatted(first + entry, table.get(MulticastForwardingTable.portMask(entry))));
        }
        return dump.append("\n").text();
    }

    static String guids(GuidInfoRecord record) {
        GuidInfo table = record.get(GuidInfoRecord.TABLE);
        Dump dump = new Dump("GUIDInfo Record", WIDTH)
                .show("LID", record.get(GuidInfoRecord.LID))
                .show("Block", record.get(GuidInfoRecord.BLOCK));
        for (int entry = 0; entry < GuidInfo.ENTRIES; entry++) {
            dump.show("GUID " + entry, table.get(GuidInfo.guid(entry)));
        }
        return dump.text();
    }

    private static String cells(int first, int count, String format, IntUnaryOperator value) {
        return IntStream.range(first, first + count)
                .mapToObj(entry -> Text.format(format, value.applyAsInt(entry)))
                .collect(Collectors.joining());
    }
}
