package org.madrigal.checks.plan.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.madrigal.topology.internal.plan.PortLabel;

/** Reads the ways in which plans write a port. A refusal is an {@link IllegalArgumentException}. */
final class PortLabels {
    private static final String PORT = "(?i)(?:port ?|p)?";
    private static final Pattern NUMBER = Pattern.compile(PORT + "0*(\\d{1,3})");
    private static final Pattern CAGE = Pattern.compile(PORT + "(?:1/)??(\\d{1,3})/([12])");
    private static final Pattern NVOS_CAGE = Pattern.compile("(?i)sw(\\d{1,3})p([12])");
    private static final Pattern QUARTER = Pattern.compile(PORT + "1/(\\d{1,2})/([12])/([12])");
    private static final Pattern MODULE = Pattern.compile(PORT + "1/([1-9]\\d?)");
    private static final Pattern BLADE = Pattern.compile("(?i)blade ?0*(\\d{1,3})[_ ]?port ?0*(\\d{1,2})/(\\d{1,3})");
    private static final Pattern ADAPTER = Pattern.compile("(?i)([a-z][\\w.-]*)(?:(?:[/:]p?| p| port ?)(\\d))?");

    private static final String MONTH = "(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])\\p{L}*\\.?";

    /** What a spreadsheet makes of 1/2: a day and a month, a whole date, or the day's number. */
    private static final Pattern DATE = Pattern.compile("(?i)\\d{1,2}[-. ]+" + MONTH + ".*|" + MONTH
            + "[- ]\\d.*|\\d{1,4}[-./]\\d{1,2}[-./]\\d{2,4}([ T].*)?|\\d{5}");

    private PortLabels() {}

    /** An NDT file repeats the device's name before its adapter's. */
    static PortLabel parse(String written, String device) {
        boolean repeats = !device.isEmpty() && written.regionMatches(true, 0, device + " ", 0, device.length() + 1);
        String text = PlanFile.text(repeats ? written.substring(device.length() + 1) : written);
        Matcher found = NUMBER.matcher(text);
        if (found.matches()) {
            return label(text, PortLabel.Form.NUMBER, "", number(found, 1));
        }
        if (found.usePattern(CAGE).matches() || found.usePattern(NVOS_CAGE).matches()) {
            return label(text, PortLabel.Form.HALF_CAGE, "", 2 * (number(found, 1) - 1) + number(found, 2));
        }
        if (found.usePattern(QUARTER).matches()) {
            return label(
                    text,
                    PortLabel.Form.QUARTER_CAGE,
                    "",
                    4 * (number(found, 1) - 1) + 2 * (number(found, 2) - 1) + number(found, 3));
        }
        if (found.usePattern(MODULE).matches()) {
            return label(text, PortLabel.Form.MODULE, "", number(found, 1));
        }
        if (found.usePattern(BLADE).matches()) {
            return label(text, PortLabel.Form.CHIP, "L" + found.group(1) + "/U" + found.group(2), number(found, 3));
        }
        if (found.usePattern(DATE).matches()) {
            throw new IllegalArgumentException(
                    "the port '" + text + "' is a date, which a spreadsheet makes of a port such as 1/2:"
                            + " format the column as text and type it again, or write P1/2");
        }
        if (found.usePattern(ADAPTER).matches()) {
            return label(text, PortLabel.Form.ADAPTER, found.group(1), found.group(2) == null ? 1 : number(found, 2));
        }
        throw new IllegalArgumentException("'" + text + "' is no port: write one such as 7, P7, 4/1, sw4p1 or mlx5_0");
    }

    private static PortLabel label(String text, PortLabel.Form form, String part, int number) {
        if (number < 1 || number > PortLabel.LAST_PORT) {
            throw new IllegalArgumentException(
                    "'" + text + "' is no port: they count from 1 to " + PortLabel.LAST_PORT);
        }
        return new PortLabel(text, form, part.intern(), number);
    }

    private static int number(Matcher found, int group) {
        return Integer.parseInt(found.group(group));
    }
}
