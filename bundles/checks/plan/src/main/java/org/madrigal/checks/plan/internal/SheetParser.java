package org.madrigal.checks.plan.internal;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.TopologyFormatException;
import org.madrigal.topology.internal.plan.Cable;
import org.madrigal.topology.internal.plan.CableEnd;
import org.madrigal.topology.internal.plan.Coverage;
import org.madrigal.topology.internal.plan.Plan;

/** Takes the rows of one or more sheets, whichever file they are in, and makes a plan of them. */
final class SheetParser {
    static final int MAX_ROWS = 1 << 20;

    /** So many rows that are not empty may stand above a header. */
    static final int MAX_TITLE_ROWS = 100;

    private static final Pattern BLANKS = Pattern.compile("[\\s\\p{Z}]+");
    private static final Pattern INVISIBLE = Pattern.compile("\\e\\[[\\d;]*m|[\\p{Cf}\\p{Cc}&&\\S]");

    /** Some programs save 20 as 20.0. */
    private static final Pattern WHOLE_NUMBER = Pattern.compile("^(\\d+)[.,]0+$");

    /** Unlike a spreadsheet's own errors, such as #REF! and #N/A. */
    private static final Pattern COMMENT = Pattern.compile("#(?![A-Z/0]+[!?]$|N/A$).*");

    private final PlanFile file;
    private final Map<String, Location> locations = new HashMap<>();
    private String sheet = "";
    private int rows;
    private int titleRows;
    private int otherNetworks;
    private String firstOfOtherNetwork = "";
    private boolean anyHeader;
    private @Nullable CableRows cables;
    private @Nullable Header nodes;

    private record Location(String rack, String unit) {}

    SheetParser(PlanFile file) {
        this.file = file;
    }

    void startSheet(String name) {
        sheet = "sheet '" + name.substring(0, Math.min(name.length(), PlanFile.MAX_TEXT)) + "', ";
        titleRows = 0;
        cables = null;
        nodes = null;
    }

    void endSheet() {
        if (cables == null && nodes == null && titleRows > 0) {
            file.warn(sheet + "which has no header of cables, is skipped");
        }
    }

    void row(long number, List<String> written) throws TopologyFormatException {
        String place = sheet + "row " + number;
        if (++rows > MAX_ROWS) {
            throw file.error(place + ": a file has at most " + MAX_ROWS + " rows");
        }
        List<String> cells = written.stream().map(SheetParser::plain).toList();
        try {
            if (!cells.stream().allMatch(String::isEmpty)) {
                take(cells, place);
            }
        } catch (IllegalArgumentException e) {
            throw file.error(place + ": " + e.getMessage());
        }
    }

    Plan plan() throws TopologyFormatException {
        if (!anyHeader) {
            throw file.error(Header.EXPECTED);
        }
        if (otherNetworks > 0) {
            file.warn("rows that are disabled or of another network are left out: " + otherNetworks + ", from "
                    + firstOfOtherNetwork);
        }
        return Plan.of(
                file.cables().stream()
                        .map(cable -> new Cable(located(cable.a()), located(cable.z()), cable.rate(), cable.row()))
                        .toList(),
                Coverage.CABLES);
    }

    private void take(List<String> cells, String place) throws TopologyFormatException {
        if ((cables != null || titleRows < MAX_TITLE_ROWS) && takeHeader(cells)) {
            return;
        }
        if (cables == null && nodes != null) {
            locations.put(
                    CableRows.cell(cells, nodes.column(Header.Field.NODE)).toLowerCase(Locale.ROOT),
                    new Location(
                            PlanFile.text(CableRows.cell(cells, nodes.column(Header.Field.RACK))),
                            PlanFile.text(CableRows.cell(cells, nodes.column(Header.Field.UNIT)))));
        }
        if (cables == null) {
            titleRows++;
        } else if (COMMENT.matcher(cells.get(0)).matches()) {
            file.warn(place + " starts with #, and is skipped");
        } else if (!cables.isInfiniBand(cells)) {
            if (otherNetworks++ == 0) {
                firstOfOtherNetwork = place;
            }
        } else if (!cables.hasBothEnds(cells)) {
            file.warn(place + " has no two ends of a cable, and is skipped");
        } else {
            if (cells.stream().anyMatch(cell -> cell.indexOf('\ufffd') >= 0)) {
                file.warn(place + " has letters that are not UTF-8: save the sheet as CSV UTF-8");
            }
            file.add(cables.cable(cells, place));
        }
    }

    /** A header may come again, as where sheets were joined. */
    private boolean takeHeader(List<String> cells) {
        if (cables != null
                && cells.stream()
                                .filter(cell -> cell.toLowerCase(Locale.ROOT).endsWith("port"))
                                .count()
                        < 2) {
            return false;
        }
        var header = new Header(cells);
        if (header.isOfCables()) {
            cables = new CableRows(header);
            anyHeader = true;
        } else if (header.isOfNodes()) {
            nodes = header;
        }
        return header.isOfCables();
    }

    private CableEnd located(CableEnd end) {
        Location location = locations.get(end.name().toLowerCase(Locale.ROOT));
        return location == null || !end.rack().isEmpty() ? end : end.in(location.rack(), location.unit());
    }

    /** Without what typing and pasting leave in a cell. An apostrophe at its start tells a spreadsheet that it is text. */
    private static String plain(String cell) {
        String text = BLANKS.matcher(INVISIBLE
                        .matcher(Normalizer.normalize(cell, Normalizer.Form.NFKC))
                        .replaceAll(""))
                .replaceAll(" ")
                .strip();
        return WHOLE_NUMBER
                .matcher(text.startsWith("'") ? text.substring(1) : text)
                .replaceFirst("$1");
    }
}
