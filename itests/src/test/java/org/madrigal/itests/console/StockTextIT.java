package org.madrigal.itests.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Outcome;

/** Every line of stock-lines.txt, in our console and with infiniband-diags. */
class StockTextIT {
    private static final String END = "END-OF-OUTPUT";

    /** Where each node's record starts. The order of nodes depends on how discovery's answers interleave. */
    private static final Map<String, String> RECORD_STARTS = Map.of(
            "ibnetdiscover", "^(?=(. )?vendid=|(Ca|Switch|Router)\t :|(CA|SW|RT) )",
            "ibhosts", "^",
            "ibswitches", "^",
            "ibrouters", "^",
            "ibnodes", "^",
            "iblinkinfo", "^(?=(. )?(CA:|Switch:|Router:|0x))",
            "ibqueryerrors", "^(?=Errors for|Data Counters for|## Summary)",
            "dump_fts", "^(?=Unicast|Multicast)");

    private final Fabrics fabrics = Fabrics.shared();

    private record Row(Ibsim fabric, String title, String line, boolean trafficMoves) {}

    @TestFactory
    Stream<DynamicTest> printsWhatTheStockToolPrints() throws IOException {
        List<Row> rows = table();
        // One call for all. The echo also keeps the status 1 of ibqueryerrors from ending it.
        Outcome ours = fabrics.madrigal.exec(rows.stream()
                .map(row -> fabrics.ours(row.fabric(), row.line()) + "; echo '" + END + "'")
                .toArray(String[]::new));
        List<String> outputs = List.of(ours.successfulOutput().split(END + "\n", -1));
        assertThat(ours.err().lines()).allMatch(warning -> warning.contains("may be cut short"));

        return IntStream.range(0, rows.size()).mapToObj(index -> {
            Row row = rows.get(index);
            return DynamicTest.dynamicTest(row.title(), () -> {
                Outcome stock = fabrics.stock(row.fabric(), row.line());
                assertThat(stock.out())
                        .as("stock %s: %s", row.title(), stock.err())
                        .isNotBlank();
                assertThat(steady(row, outputs.get(index))).as(row.title()).isEqualTo(steady(row, stock.out()));
            });
        });
    }

    private List<Row> table() throws IOException {
        List<Row> rows = new ArrayList<>();
        String section = "";
        for (String line : Files.readAllLines(Folders.CHECKOUT.resolve("itests/src/test/resources/stock-lines.txt"))) {
            if (line.startsWith("[")) {
                section = line;
            } else if (!line.isBlank() && !line.startsWith("#")) {
                Ibsim fabric = section.equals("[lab]") ? fabrics.lab : fabrics.generated;
                rows.add(new Row(fabric, section + " " + line, line.replaceFirst("^~", ""), line.startsWith("~")));
            }
        }
        return rows;
    }

    /** The text without what two runs of the stock tool need not agree on. */
    private static String steady(Row row, String output) {
        String text = output.replaceAll("(?<=generated on |Total MADs used: ).*|(?<=activity count )\\d+", "")
                // What the stock tool prints where its package has not installed the file of thresholds.
                .replace("## (null)", "## Thresholds: ");
        if (row.line().startsWith("dump_fts")) {
            // Any of the shortest routes to a switch may be found first.
            text = Pattern.compile("(?<=dlid 0; )\\S+")
                    .matcher(text)
                    .replaceAll(route -> route.group().replaceAll("\\d+", "n"));
        }
        if (row.trafficMoves()) {
            text = Pattern.compile("port ALL:.*")
                    .matcher(text)
                    .replaceAll(sums -> sums.group().replaceAll("(?<=Data|Pkts) == .*?\\)", ""));
            text = text.replaceAll("(?m)(?<=Data:|Pkts:)\\.+\\d{1,8}$|(?<=Data|Pkts) == \\d{1,8} \\(.*?\\)", "");
        }
        String start = RECORD_STARTS.get(row.line().split(" ", 2)[0]);
        return start == null
                ? text
                : Arrays.stream(text.split("(?m)" + start))
                        .map(record -> record.replaceFirst("\n+\\z", ""))
                        .sorted()
                        .collect(Collectors.joining("\n"));
    }
}
