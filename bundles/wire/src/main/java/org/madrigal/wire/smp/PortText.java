package org.madrigal.wire.smp;

import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntFunction;

/** PortInfo's codes in the words of {@code smpquery}, which operators' scripts match. */
final class PortText {
    static final IntFunction<String> STATE = numbered(0, "NoChange", "Down", "Initialize", "Armed", "Active");
    static final IntFunction<String> PHYSICAL_STATE = numbered(
            0,
            "NoChange",
            "Sleep",
            "Polling",
            "Disabled",
            "PortConfigurationTraining",
            "LinkUp",
            "LinkErrorRecovery",
            "PhyTest");
    static final IntFunction<String> DOWN_STATE = numbered(0, "NoChange", "Sleep", "Polling");
    static final IntFunction<String> MTU = numbered(1, "256", "512", "1024", "2048", "4096");
    static final IntFunction<String> LANES = numbered(1, "VL0", "VL0-1", "VL0-3", "VL0-7", "VL0-14");

    // One name for each bit, the lowest first.
    private static final List<String> WIDTHS = List.of("1X", "4X", "8X", "12X", "2X");
    private static final List<String> SPEEDS = List.of("2.5 Gbps", "5.0 Gbps", "10.0 Gbps");
    private static final List<String> EXTENDED = List.of("14.0625 Gbps", "25.78125 Gbps", "53.125 Gbps", "106.25 Gbps");
    private static final List<String> EXTENDED2 = List.of("212.5 Gbps");

    private static final Set<Integer> STANDARD_WIDTHS = Set.of(1, 3, 7, 11, 15, 17, 19, 23, 27, 31);
    private static final String EXTENSION = " (IBA extension)";
    private static final int EXTENDED_DISABLED = 30;

    private PortText() {}

    static String operationalLanes(int code) {
        return code == 0 ? "No change" : LANES.apply(code);
    }

    static String width(int bit) {
        return one(WIDTHS, bit);
    }

    static String widths(int mask) {
        return any(WIDTHS, mask);
    }

    static String supportedWidths(int mask) {
        return widths(mask) + (isKnown(WIDTHS, mask) && !STANDARD_WIDTHS.contains(mask) ? EXTENSION : "");
    }

    static String speed(int bit) {
        return bit == 0 ? "Extended speed" : one(SPEEDS, bit);
    }

    static String speeds(int mask) {
        return any(SPEEDS, mask) + (isKnown(SPEEDS, mask) && (mask & 1) == 0 ? EXTENSION : "");
    }

    static String extendedSpeed(int bit) {
        return bit == 0 ? "No Extended Speed" : one(EXTENDED, bit);
    }

    static String extendedSpeeds(int mask) {
        return mask == 0 ? "0" : any(EXTENDED, mask);
    }

    static String enabledExtendedSpeeds(int mask) {
        return mask == EXTENDED_DISABLED ? "Extended link speeds disabled" : extendedSpeeds(mask);
    }

    static String extendedSpeed2(int bit) {
        return bit == 0 ? "No Extended Speed 2" : one(EXTENDED2, bit);
    }

    static String extendedSpeeds2(int mask) {
        return mask == 0 ? "0" : any(EXTENDED2, mask);
    }

    private static IntFunction<String> numbered(int first, String... names) {
        return code -> code >= first && code - first < names.length ? names[code - first] : "?(" + code + ")";
    }

    private static String one(List<String> names, int bit) {
        return Integer.bitCount(bit) == 1 && isKnown(names, bit) ? any(names, bit) : undefined(bit);
    }

    private static String any(List<String> names, int mask) {
        var text = new StringJoiner(" or ");
        for (int bit = 0; bit < names.size(); bit++) {
            if ((mask >> bit & 1) != 0) {
                text.add(names.get(bit));
            }
        }
        if (mask == 0 || !isKnown(names, mask)) {
            text.add(undefined(mask));
        }
        return text.toString();
    }

    private static boolean isKnown(List<String> names, int mask) {
        return mask >> names.size() == 0;
    }

    private static String undefined(int code) {
        return "undefined (" + code + ")";
    }
}
