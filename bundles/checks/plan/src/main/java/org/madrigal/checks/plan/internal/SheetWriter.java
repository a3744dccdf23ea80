package org.madrigal.checks.plan.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.topology.internal.plan.Cable;
import org.madrigal.topology.internal.plan.CableEnd;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Printable;

/** Writes cables as a point-to-point sheet that {@link PlanReader} reads back the same. */
public final class SheetWriter {
    private static final List<String> END_HEADINGS = List.of("Node", "Port", "Type", "Rack", "U", "GUID");

    private SheetWriter() {}

    public static String csv(List<Cable> cables) throws IOException {
        var text = new StringBuilder();
        try (var printer = new CSVPrinter(
                text, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get())) {
            for (List<String> row : rows(cables)) {
                printer.printRecord(row.stream().map(Printable::ofCell));
            }
        }
        return text.toString();
    }

    /** Every cell is text, so none is a formula or a date. */
    public static byte[] xlsx(List<Cable> cables) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var workbook = new Workbook(bytes, "Madrigal", null)) {
            Worksheet sheet = workbook.newWorksheet("Links");
            int number = 0;
            for (List<String> row : rows(cables)) {
                for (int column = 0; column < row.size(); column++) {
                    if (!row.get(column).isEmpty()) {
                        sheet.value(number, column, row.get(column));
                    }
                }
                number++;
            }
            sheet.freezePane(0, 1);
        }
        return bytes.toByteArray();
    }

    /** An aggregation node is inside its switch, so nobody lays its cable. */
    private static List<List<String>> rows(List<Cable> cables) {
        List<String> header = Stream.concat(
                        Stream.of("A-", "Z-")
                                .flatMap(side -> END_HEADINGS.stream().map(side::concat)),
                        Stream.of("Rate"))
                .toList();
        return Stream.concat(
                        Stream.of(header),
                        cables.stream()
                                .filter(cable ->
                                        !NodeNames.isAggregationNode(cable.a().name())
                                                && !NodeNames.isAggregationNode(
                                                        cable.z().name()))
                                .map(cable -> Stream.of(
                                                cells(cable.a()),
                                                cells(cable.z()),
                                                Stream.of(cable.rate().toString()))
                                        .flatMap(cells -> cells)
                                        .map(Printable::of)
                                        .toList()))
                .toList();
    }

    private static Stream<String> cells(CableEnd end) {
        String guid = end.guid().map(Guid::toString).orElse("");
        String port = end.port().text();
        return Stream.of(
                end.name().isEmpty() || end.name().startsWith("#") ? guid : end.name(),
                // A spreadsheet would make a date of 1/2.
                port.matches("\\d+/.*") ? "P" + port : port,
                end.role() == CableEnd.Role.UNKNOWN ? "" : end.role().name().toLowerCase(Locale.ROOT),
                end.rack(),
                end.unit(),
                guid);
    }
}
