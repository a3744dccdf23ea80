package org.madrigal.checks.plan.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The rows of a sheet that was saved as text. */
final class CsvSheet {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

    private CsvSheet() {}

    /** The one that makes a header of an early row. */
    static Optional<Character> separatorOf(String head) throws IOException {
        for (char separator : SEPARATORS) {
            // The head may end inside a cell.
            try (CSVParser rows = CSVParser.parse(
                    head,
                    format(separator)
                            .setLenientEof(true)
                            .setIgnoreEmptyLines(true)
                            .get())) {
                if (rows.stream()
                        .limit(SheetParser.MAX_TITLE_ROWS)
                        .anyMatch(row -> new Header(row.toList()).isOfCables())) {
                    return Optional.of(separator);
                }
            }
        }
        return Optional.empty();
    }

    static void read(PlanFile file, String text, char separator, SheetParser sheet) throws IOException {
        long number = 0;
        try (CSVParser rows = CSVParser.parse(text, format(separator).get())) {
            for (CSVRecord row : rows) {
                sheet.row(++number, row.toList());
            }
        } catch (UncheckedIOException e) {
            throw file.error("row " + (number + 1) + ": a quotation mark is not closed");
        }
    }

    /** Empty lines count, so that a row has the number that a spreadsheet shows. */
    private static CSVFormat.Builder format(char separator) {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true);
    }
}
