package org.madrigal.console.cc.internal;

import java.util.ArrayList;
import java.util.List;
import org.madrigal.client.cc.CaCongestionSetting;
import org.madrigal.client.cc.CongestionControlTable;
import org.madrigal.client.cc.CongestionKeyInfo;
import org.madrigal.client.cc.SwitchCongestionSetting;
import org.madrigal.client.cc.SwitchPortCongestionSetting;
import org.madrigal.console.CommandFailure;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Unsigned;

/** Reads the values of ibccconfig. One that does not fit its field is refused, where the stock tool would cut it. */
final class ConfigValues {
    private static final int MASK_DIGITS = 64;

    private ConfigValues() {}

    static CongestionKeyInfo keyInfo(List<String> values) {
        return parse(
                CongestionKeyInfo.TYPE,
                count(values, "cckey", "cckeyprotectbit", "cckeyleaseperiod", "cckeyviolations"));
    }

    static SwitchCongestionSetting switchSetting(List<String> given) {
        List<String> values = new ArrayList<>(count(
                given,
                "controlmap",
                "victimmask",
                "creditmask",
                "threshold",
                "packetsize",
                "csthreshold",
                "csreturndelay",
                "markingrate"));
        values.set(1, mask(values.get(1)));
        values.set(2, mask(values.get(2)));
        values.set(6, "0x" + delay(values.get(6)).toPayload().toHex());
        return parse(SwitchCongestionSetting.TYPE, values);
    }

    /** The first value, which is the port, is left to the caller. */
    static SwitchPortCongestionSetting.Element portSetting(List<String> values) {
        count(values, "portnum", "valid", "control_type", "threshold", "packet_size", "cong_parm_marking_rate");
        return parse(SwitchPortCongestionSetting.Element.TYPE, values.subList(1, values.size()));
    }

    static CaCongestionSetting caSetting(List<String> values) {
        count(values, "port_control", "control_map", "ccti_timer", "ccti_increase", "trigger_threshold", "ccti_min");
        CaCongestionSetting setting = parse(CaCongestionSetting.TYPE, values.subList(0, 2));
        CaCongestionSetting.Entry entry = parse(CaCongestionSetting.Entry.TYPE, values.subList(2, values.size()));
        for (int level = 0; level < CaCongestionSetting.LEVELS.size(); level++) {
            if ((setting.get(CaCongestionSetting.CONTROL_MAP) >> level & 1) != 0) {
                setting = setting.with(CaCongestionSetting.LEVELS.get(level), entry);
            }
        }
        return setting;
    }

    /** Which block of the table the values are for. */
    static int tableIndex(List<String> values) {
        if (values.size() < 2 || values.size() > 2 + CongestionControlTable.BLOCK_ENTRIES) {
            throw new CommandFailure("expected <cctilimit> <index> and up to 64 of <shift>:<multiplier>");
        }
        long index = Unsigned.parse("the index", values.get(1));
        if (Long.compareUnsigned(index, CongestionControlTable.LIMIT.max() / CongestionControlTable.BLOCK_ENTRIES)
                > 0) {
            throw new CommandFailure("no table has a block " + values.get(1));
        }
        return (int) index;
    }

    static CongestionControlTable tableBlock(List<String> values) {
        int first = tableIndex(values) * CongestionControlTable.BLOCK_ENTRIES;
        CongestionControlTable block = parse(CongestionControlTable.TYPE, values.subList(0, 1));
        List<String> entries = values.subList(2, values.size());
        int limit = block.get(CongestionControlTable.LIMIT);
        if (limit != 0 && limit + 1 != first + entries.size()) {
            throw new CommandFailure("the limit must be that of the last entry given, " + (first + entries.size() - 1)
                    + ", not " + limit);
        }
        for (int i = 0; i < entries.size(); i++) {
            block = block.with(CongestionControlTable.ENTRIES.get(i), delay(entries.get(i)));
        }
        return block;
    }

    private static List<String> count(List<String> values, String... names) {
        if (values.size() != names.length) {
            throw new CommandFailure("expected <" + String.join("> <", names) + "> after the address, and got "
                    + values.size() + " values");
        }
        return values;
    }

    /** The values are the attribute's first fields, in their order. */
    private static <A extends Attribute<A>> A parse(AttributeType<A> type, List<String> values) {
        A value = type.zero();
        for (int i = 0; i < values.size(); i++) {
            value = type.fields().get(i).parse(value, values.get(i));
        }
        return value;
    }

    private static CongestionControlTable.Entry delay(String text) {
        List<String> parts = List.of(text.split(":", -1));
        if (parts.size() != 2) {
            throw new CommandFailure("a delay is written <shift>:<multiplier>, not " + text);
        }
        return parse(CongestionControlTable.Entry.TYPE, parts);
    }

    /** Always hexadecimal, and filled up on the left. */
    private static String mask(String text) {
        String digits = text.replaceFirst("^0[xX]", "");
        if (!digits.matches("\\p{XDigit}{1," + MASK_DIGITS + "}")) {
            throw new CommandFailure("a mask of ports has 1 to " + MASK_DIGITS + " hexadecimal digits, unlike " + text);
        }
        return "0".repeat(MASK_DIGITS - digits.length()) + digits;
    }
}
