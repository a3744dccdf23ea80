package org.madrigal.checks.plan.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.topology.TopologyFormatException;
import org.madrigal.topology.internal.plan.CableEnd;
import org.madrigal.topology.internal.plan.Plan;

class PlanReaderTest {
    private static final String HEADER = "A-Node,A-Port,Z-Node,Z-Port\n";
    private static final String SHEET = HEADER + "leaf1,7,gpu01,mlx5_0\nleaf1,4/2,spine1,P3\n";
    private static final List<String> CABLES = List.of("leaf1 7 - gpu01 mlx5_0/1", "leaf1 8 - spine1 3");

    private final List<String> warnings = new ArrayList<>();

    static Stream<String> sheets() {
        return Stream.of(
                SHEET,
                SHEET.replace(',', ';'),
                SHEET.replace("7", "\uff17").replace("gpu01", "\033[32mgpu01\033[0m\0"),
                SHEET.replace(',', '\t').replace("\n", "\r\n"),
                SHEET.replace('\n', '\r'),
                "\ufeff" + SHEET,
                "sep=;\n" + SHEET.replace(',', ';'),
                "Pod 7, the 19\" racks\n,,,\n\n" + SHEET.replace("\n", "\n\n,,,\n"),
                SHEET.replace(",", "\u00a0, "),
                SHEET.replaceAll("[^,\n]+", "\"$0\""),
                SHEET.replace(HEADER, "a_node name,A PORT,z-NODE Name,zport\n").replace(",7,", ",7.0,"),
                SHEET.replace("leaf1,4", HEADER + "leaf1,4"),
                "Z-Port,Note,Z-Node,A-Port,A-Node\nmlx5_0,\"a,\nb\",gpu01,7,leaf1\n3,,spine1,sw4p2,leaf1",
                "Rack,U,Name,HCA/Port,Rack,U,Name,Port\n,,leaf1,7,,,gpu01,mlx5_0\n,,leaf1,1/4/2,,,spine1,3",
                "#Fields:StartDevice,StartPort,EndDevice,EndPort\nleaf1,Port 7,gpu01,GPU01 mlx5_0\nleaf1,Port 8,spine1,Port 3");
    }

    @ParameterizedTest
    @MethodSource("sheets")
    void howASheetIsSavedChangesNothing(String sheet) throws IOException {
        assertThat(cables(read(sheet))).isEqualTo(CABLES);
        assertThat(cables(read(("\ufeff" + sheet).getBytes(StandardCharsets.UTF_16LE))))
                .isEqualTo(CABLES);
        assertThat(warnings).isEmpty();
    }

    @Test
    void rowsThatAreNoInfiniBandCablesAreLeftOutWithAWord() throws IOException {
        Plan plan = read(SHEET.replace("Z-Port", "Z-Port,Protocol").replace("P3", "P3,IB NDR")
                + "tor1,swp1,gpu01,eth0,ethernet\nleaf1,9,,\n#leaf1,1,x,1");

        assertThat(cables(plan)).isEqualTo(CABLES);
        assertThat(warnings)
                .containsExactly(
                        "plan: row 5 has no two ends of a cable, and is skipped",
                        "plan: row 6 starts with #, and is skipped",
                        "plan: rows that are disabled or of another network are left out: 1, from row 4");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2-Jan",
                "Jan-02",
                "01/02/2026",
                "1/2/26",
                "2026-01-02",
                "2026-01-02 00:00:00",
                "02.01.2026",
                "02. Feb",
                "46024"
            })
    void aPortThatBecameADateIsRefused(String port) {
        assertThatThrownBy(() -> read(SHEET.replace("4/2", port)))
                .hasMessageStartingWith("plan: row 3: the port '" + port + "' is a date");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "leaf1,0,x,1 | '0' is no port",
                "leaf1,255,x,1 | '255' is no port",
                "leaf1,4/3,x,1 | '4/3' is no port",
                "leaf1,1-4,x,1 | '1-4' is no port",
                "leaf1,,x,1 | 'leaf1' has no port",
                ",2,x,1 | an end of the cable has no name",
                "#REF!,2,x,1 | an end of the cable has no name, but #REF!",
                "\"leaf1,2,x,1 | a quotation mark is not closed"
            })
    void aBadRowIsRefusedByItsNumber(String row, String problem) {
        assertThatThrownBy(() -> read("A title\n\n" + SHEET + row))
                .isInstanceOf(TopologyFormatException.class)
                .hasMessageStartingWith("plan: row 6: " + problem);
    }

    @Test
    void aHeaderThatIsMissingOrUnclearIsRefused() {
        assertThatThrownBy(() -> read("Name,Port,Name,Name,Port\na,1,b,c,1"))
                .hasMessageStartingWith("plan: row 1: it is not clear which of the columns 1, 3, 4");
        assertThatThrownBy(() -> read(HEADER)).hasMessage("plan: it has no InfiniBand cable");
        assertThatThrownBy(() -> PlanReader.read("p.csv", new ByteArrayInputStream(new byte[] {'a'}), warnings::add))
                .hasMessageStartingWith("p.csv: no row names the columns");
    }

    @Test
    void aWorkbookHasCablesOnSeveralSheetsAndRacksOnAnother() throws IOException {
        Plan plan = read(workbook(
                "Notes,see below",
                "Node Name,Rack,Unit\nLEAF1,N1,40",
                HEADER + "leaf1,7,gpu01,mlx5_0",
                "Uplinks\n" + HEADER + "leaf1,4/2,spine1,3"));

        assertThat(cables(plan)).isEqualTo(CABLES);
        assertThat(plan.cables().get(1).row()).isEqualTo("sheet 'S3', row 3");
        assertThat(plan.cables())
                .allMatch(cable ->
                        cable.a().rack().equals("N1") && cable.a().unit().equals("40"));
        assertThat(warnings).containsExactly("plan: sheet 'S0', which has no header of cables, is skipped");
    }

    @Test
    void aWorkbooksErrorsNameSheetAndRow() throws IOException {
        byte[] dated = workbook(HEADER + "leaf1,46024,spine1,3");

        assertThatThrownBy(() -> read(dated))
                .hasMessageStartingWith("plan: sheet 'S0', row 2: the port '46024' is a date");
        assertThatThrownBy(() -> read(Arrays.copyOf(dated, dated.length / 2)))
                .hasMessage("plan: it is damaged, or no xlsx workbook");
    }

    @Test
    void limitsAreRefused() throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(packed)) {
            zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
            for (int mebibytes = 0; mebibytes <= XlsxSheets.MAX_UNPACKED_BYTES >> 20; mebibytes++) {
                zip.write(new byte[1 << 20]);
            }
        }

        assertThatThrownBy(() -> read(packed.toByteArray()))
                .hasMessage("plan: a workbook has at most 128 MiB when unpacked");
        assertThatThrownBy(() -> read(Arrays.copyOf(packed.toByteArray(), PlanReader.MAX_BYTES + 1)))
                .hasMessage("plan: a workbook has at most 32 MiB");
        assertThatThrownBy(() -> read(SHEET + (" ".repeat(1023) + "\n").repeat(32 << 10)))
                .hasMessage("plan: a sheet has at most 32 MiB");
        assertThatThrownBy(() -> read(HEADER + "a,1,b,1\n".repeat(PlanFile.MAX_CABLES + 1)))
                .hasMessageStartingWith("plan: row 300002: a plan has at most");
        assertThatThrownBy(() -> read(HEADER + "\n".repeat(SheetParser.MAX_ROWS)))
                .hasMessageEndingWith("a file has at most 1048576 rows");
        assertThatThrownBy(() -> read(HEADER + "a".repeat(256) + ",1,b,1"))
                .hasMessageEndingWith("at most 255 characters");
    }

    @Test
    void anIbutilsFileHasRatesForEachLane() throws IOException {
        Plan plan = read("""
                # A comment -> with an arrow in it
                MTS3600 leaf1 CFG: main=4x
                   P1 -4x-10G-> MT25408 node1 P2
                \tP2 -> HCA_2 node2 U2/P1  # the second adapter
                   U1/P3 -2X-50G-> MQM8700 spine1 P4
                   P4 -2.5G-> HCA_12 node3 mlx5_3/P1
                """);

        assertThat(cables(plan))
                .containsExactly(
                        "leaf1 1 - node1 2",
                        "leaf1 2 - node2 HCA-2/1",
                        "leaf1 3 - spine1 4",
                        "leaf1 4 - node3 mlx5_3/1");
        assertThat(plan.cables()).map(cable -> cable.rate().toString()).containsExactly("4x QDR", "", "2x HDR", "SDR");
        assertThatThrownBy(() -> read("Gazelle big\n L2/P1 -> Cougar h P1"))
                .hasMessageStartingWith("plan: line 2: which chip has the port L2/P1");
        assertThatThrownBy(() -> read("IS4 a\n P1 -> IS4 b P1\n P2 -> b P2"))
                .hasMessageStartingWith("plan: line 3: it is neither");
    }

    @Test
    void whatIsWrittenIsNoFormulaAndNoDateAndReadsBack() throws IOException {
        Plan plan = read("A-Node,A-Port,Z-Node,Z-Port,Rate\n\"=SUM(1,2)\",1/2,@gpu,mlx5_0,HDR100");

        String csv = SheetWriter.csv(plan.cables());

        assertThat(csv).endsWith("\n\"'=SUM(1,2)\",P1/2,,,,,'@gpu,mlx5_0,,,,,HDR 100G\n");
        for (Plan again : List.of(read(csv), read(SheetWriter.xlsx(plan.cables())))) {
            assertThat(cables(again)).containsExactly("=SUM(1,2) 2 - @gpu mlx5_0/1");
            assertThat(again.cables().get(0).rate())
                    .isEqualTo(plan.cables().get(0).rate());
        }
    }

    /** Each text is a sheet, and its numbers are cells with numbers. */
    private static byte[] workbook(String... sheets) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var workbook = new Workbook(bytes, "test", null)) {
            for (int index = 0; index < sheets.length; index++) {
                Worksheet sheet = workbook.newWorksheet("S" + index);
                List<String[]> rows =
                        sheets[index].lines().map(line -> line.split(",")).toList();
                for (int row = 0; row < rows.size(); row++) {
                    for (int column = 0; column < rows.get(row).length; column++) {
                        String cell = rows.get(row)[column];
                        if (cell.matches("\\d+")) {
                            sheet.value(row, column, Double.valueOf(cell));
                        } else {
                            sheet.value(row, column, cell);
                        }
                    }
                }
            }
        }
        return bytes.toByteArray();
    }

    private static List<String> cables(Plan plan) {
        return plan.cables().stream()
                .map(cable -> end(cable.a()) + " - " + end(cable.z()))
                .toList();
    }

    private static String end(CableEnd end) {
        return end.name() + " " + (end.port().part().isEmpty() ? "" : end.port().part() + "/")
                + end.port().number();
    }

    private Plan read(String text) throws IOException {
        return read(text.getBytes(StandardCharsets.UTF_8));
    }

    private Plan read(byte[] bytes) throws IOException {
        return PlanReader.read("plan", new ByteArrayInputStream(bytes), warnings::add);
    }

    @Test
    void aHeaderIsLookedForInTheFirstHundredRowsAnd256Columns() throws IOException {
        assertThat(cables(read(workbook("a note\n".repeat(99) + SHEET)))).isEqualTo(CABLES);
        assertThat(cables(read(workbook(SHEET.replaceAll("(?m)^", "x,".repeat(252))))))
                .isEqualTo(CABLES);

        for (String sheet : List.of("a note\n".repeat(100) + SHEET, SHEET.replaceAll("(?m)^", "x,".repeat(253)))) {
            assertThatThrownBy(() -> read(workbook(sheet))).hasMessageContaining("no row names the columns");
        }
    }
}
