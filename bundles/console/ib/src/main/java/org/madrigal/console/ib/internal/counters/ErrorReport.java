package org.madrigal.console.ib.internal.counters;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.api.MadException;
import org.madrigal.client.pm.internal.errors.NodeCheck;
import org.madrigal.console.ib.internal.stock.NodeJson;
import org.madrigal.console.internal.text.Failures;
import org.madrigal.topology.Node;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;

/** The totals of an ibqueryerrors, and its JSON form. */
final class ErrorReport {
    private final List<NodeEntry> nodes = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();
    private int nodesChecked;
    private int badNodes;
    private int portsChecked;
    private int badPorts;
    private int queryFailures;

    record Json(
            List<NodeEntry> nodes,
            int nodesChecked,
            int badNodes,
            int portsChecked,
            int badPorts,
            List<String> problems) {}

    record NodeEntry(Guid guid, String type, String name, List<PortEntry> ports) {}

    record PortEntry(NodeJson.PortJson link, Map<String, Number> counters) {}

    void count(NodeCheck check, List<MadException> failures) {
        nodesChecked++;
        portsChecked += check.portsChecked();
        badNodes += check.rows().stream().anyMatch(row -> !row.errors().isEmpty()) ? 1 : 0;
        badPorts +=
                (int) singlePorts(check).filter(row -> !row.errors().isEmpty()).count();
        queryFailures += failures.size();
        failures.forEach(failure -> problems.add(check.node() + ": " + Failures.describe(failure)));
        if (!check.isReachable()) {
            problems.add(check.node() + " has no LID, so its counters cannot be read");
        }
    }

    void keep(NodeCheck check) {
        Node node = check.node();
        nodes.add(new NodeEntry(
                node.guid(),
                NodeJson.typeOf(node.type()),
                node.name(),
                singlePorts(check).map(row -> entry(node, row)).toList()));
    }

    boolean foundErrors() {
        return badPorts > 0;
    }

    List<String> problems() {
        return problems;
    }

    Json json() {
        return new Json(nodes, nodesChecked, badNodes, portsChecked, badPorts, problems);
    }

    String summary(Thresholds thresholds, List<Counter> suppressed) {
        return "\n## Summary: " + nodesChecked + " nodes checked, " + badNodes + " bad nodes found\n"
                + "##          " + portsChecked + " ports checked, " + badPorts
                + " ports have errors beyond threshold\n"
                + "## Thresholds: " + thresholds + "\n"
                + (queryFailures == 0 ? "" : "##          " + queryFailures + " PMA query failures\n")
                + "## Suppressed:"
                + suppressed.stream().map(counter -> " " + counter.fieldName()).collect(Collectors.joining()) + "\n";
    }

    private static Stream<NodeCheck.Row> singlePorts(NodeCheck check) {
        return check.rows().stream().filter(row -> row.port() != Counter.ALL_PORTS);
    }

    private static PortEntry entry(Node node, NodeCheck.Row row) {
        Map<String, Number> counters = new LinkedHashMap<>();
        BiConsumer<Counter, Long> put =
                (counter, value) -> counters.put(counter.fieldName(), new BigInteger(Long.toUnsignedString(value)));
        row.errors().forEach(put);
        row.causes().values().forEach(counters::putAll);
        row.traffic().forEach(put);
        return new PortEntry(NodeJson.PortJson.of(node.port(row.port())), counters);
    }
}
