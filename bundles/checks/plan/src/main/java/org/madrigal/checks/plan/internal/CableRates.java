package org.madrigal.checks.plan.internal;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.madrigal.topology.internal.plan.CableRate;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;

/** Reads the ways in which plans write a rate. A refusal is an {@link IllegalArgumentException}. */
final class CableRates {
    private static final Pattern RATE = Pattern.compile(
            "(?:(1|2|4|8|12)X)?(FDR10(?!\\d)|[SDQFEHNX]DR)?(?:(\\d{1,3})(?:G(?:B(?:/S|PS|IT/S)?)?)?|(\\d{2,3})000)?");
    private static final Pattern IGNORED = Pattern.compile("[\\s()-]");

    private CableRates() {}

    /** Such as 4x HDR, NDR, HDR100 or 400G, or in an NDT file 200000, which is Mb/s. */
    static CableRate parse(String text) {
        Matcher rate = RATE.matcher(IGNORED.matcher(text).replaceAll("").toUpperCase(Locale.ROOT));
        if (!rate.matches()) {
            throw new IllegalArgumentException(
                    "'" + PlanFile.text(text) + "' is no rate: write one such as 4x NDR, HDR100 or 400G");
        }
        String total = rate.group(3) != null ? rate.group(3) : rate.group(4);
        var parsed = new CableRate(
                rate.group(1) == null ? LinkWidth.UNKNOWN : LinkWidth.ofLanes(Integer.parseInt(rate.group(1))),
                rate.group(2) == null ? LinkSpeed.UNKNOWN : LinkSpeed.valueOf(rate.group(2)),
                total == null ? 0 : Integer.parseInt(total));
        return parsed.equals(CableRate.ANY) ? CableRate.ANY : parsed;
    }

    /** ibutils gives the rate of one lane, as in 10G. */
    static LinkSpeed ofLane(String text) {
        String name = text.toUpperCase(Locale.ROOT);
        return Stream.of(LinkSpeed.values())
                .filter(speed -> speed != LinkSpeed.UNKNOWN)
                .filter(speed -> name.equals(speed.name())
                        || name.equals(
                                Double.toString(CableRate.laneGbps(speed)).replace(".0", "") + "G"))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + PlanFile.text(text) + "' is no lane's rate, such as 10G or 50G"));
    }
}
