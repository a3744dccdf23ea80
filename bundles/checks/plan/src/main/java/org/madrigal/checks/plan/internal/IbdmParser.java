package org.madrigal.checks.plan.internal;

import java.io.IOException;
import java.util.Iterator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.madrigal.topology.internal.plan.Cable;
import org.madrigal.topology.internal.plan.CableEnd;
import org.madrigal.topology.internal.plan.CableRate;
import org.madrigal.topology.internal.plan.Coverage;
import org.madrigal.topology.internal.plan.Plan;

/**
 * Reads ibutils' topology file: for each system a line with its type and name, and then one for each cable.
 *
 * <pre>
 * MTS3600 leaf1
 *    P1 -4x-10G-> MT25408 node7 P1
 * </pre>
 */
final class IbdmParser {
    private static final Pattern SYSTEM = Pattern.compile("(?i)(\\S+) (\\S+)(?: CFG:.*)?");
    private static final Pattern CABLE =
            Pattern.compile("(?i)([\\w/]+(?:-\\w+)?) ?-(?:(\\d{1,2})x-)?(?:([\\w.]+)-)?> ?(\\S+) (\\S+) (\\S+)");
    private static final Pattern BLANKS = Pattern.compile("[\\s\\p{Z}]+");
    private static final Pattern CHIP_PORT = Pattern.compile("(?i)U(\\d{1,2})/(P\\d+)");
    private static final Pattern BOARD_PORT = Pattern.compile("(?i)[LS]\\d+/.*|C-\\d+[AB]");

    /** The types of adapters that ibutils knows, and ibdiagnet's HCA_1 and so on. */
    private static final Pattern ADAPTER_TYPE =
            Pattern.compile("(?i)HCA.*|MT(LP|PB)?2\\d{4}|MH.*|Cheetah|Cougar|Eagle|Lion(Mini)?");

    private final PlanFile file;
    private String type = "";
    private String system = "";

    private IbdmParser(PlanFile file) {
        this.file = file;
    }

    static boolean fits(String head) {
        return head.lines()
                .map(IbdmParser::plain)
                .anyMatch(line -> CABLE.matcher(line).matches() && !line.contains("\""));
    }

    static Plan parse(PlanFile file, String text) throws IOException {
        var parser = new IbdmParser(file);
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            String place = "line " + ++number;
            try {
                parser.take(plain(lines.next()), place);
            } catch (IllegalArgumentException e) {
                throw file.error(place + ": " + e.getMessage());
            }
        }
        return Plan.of(file.cables(), Coverage.NODES);
    }

    private static String plain(String line) {
        int comment = line.indexOf('#');
        return BLANKS.matcher(comment < 0 ? line : line.substring(0, comment))
                .replaceAll(" ")
                .strip();
    }

    private void take(String line, String place) throws IOException {
        Matcher found = CABLE.matcher(line);
        if (found.matches() && !system.isEmpty()) {
            file.add(new Cable(
                    end(type, system, found.group(1)),
                    end(found.group(4), found.group(5), found.group(6)),
                    rate(found),
                    place));
        } else if (found.matches()) {
            throw new IllegalArgumentException("a cable comes before any system, such as MTS3600 leaf1");
        } else if (!line.contains(">") && found.usePattern(SYSTEM).matches()) {
            type = found.group(1);
            system = found.group(2);
        } else if (!line.isEmpty()) {
            throw new IllegalArgumentException(
                    "it is neither a system, such as MTS3600 leaf1, nor a cable, such as P1 -> MT25408 node7 P1");
        }
    }

    private static CableRate rate(Matcher cable) {
        CableRate lanes = CableRates.parse(cable.group(2) == null ? "" : cable.group(2) + "x");
        return cable.group(3) == null ? lanes : new CableRate(lanes.width(), CableRates.ofLane(cable.group(3)), 0);
    }

    private static CableEnd end(String type, String name, String port) {
        if (BOARD_PORT.matcher(port).matches()) {
            throw new IllegalArgumentException(
                    "which chip has the port " + PlanFile.text(port) + " is in the IBNL file of " + PlanFile.text(type)
                            + ", which is not read: give this switch in a sheet or a dump");
        }
        boolean isAdapter = ADAPTER_TYPE.matcher(type).matches();
        Matcher chip = CHIP_PORT.matcher(port);
        String label = port;
        if (chip.matches()) {
            // ibutils calls a host's HCA-2 its U2.
            label = Integer.parseInt(chip.group(1)) == 1 ? chip.group(2) : "HCA-" + chip.group(1) + "/" + chip.group(2);
        }
        return new CableEnd(
                PlanFile.text(name),
                isAdapter ? CableEnd.Role.ADAPTER : CableEnd.Role.UNKNOWN,
                PortLabels.parse(label, ""),
                Optional.empty(),
                "",
                "");
    }
}
