package org.madrigal.console.ib.internal.counters;

import java.util.List;
import java.util.Map;
import org.madrigal.client.pm.internal.errors.NodeCheck;
import org.madrigal.console.ib.internal.stock.LinkText;
import org.madrigal.console.internal.text.Text;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.wire.Guid;
import org.madrigal.wire.pm.Counter;

/** The lines of ibqueryerrors for one node. A fabric has hundreds of thousands of numbers, so they avoid format strings. */
final class ErrorText {
    private static final List<String> PREFIXES = List.of("", "K", "M", "G", "T", "P", "E", "Z");

    private ErrorText() {}

    static String of(NodeCheck check, boolean trafficOnly, boolean withLinks) {
        Node node = check.node();
        var text = new StringBuilder();
        if (trafficOnly || node.isSwitch()) {
            text.append(
                    trafficOnly
                            ? "Data Counters for " + hex(node.guid())
                            : "Errors for " + hex(node.port(0).guid()));
        } else {
            text.append("Errors for");
        }
        text.append(" \"").append(node.name()).append("\"\n");
        for (NodeCheck.Row row : check.rows()) {
            if (row.port() != Counter.ALL_PORTS) {
                Port port = node.port(row.port());
                text.append("   GUID ")
                        .append(hex(trafficOnly ? node.guid() : port.guid()))
                        .append(" port ")
                        .append(row.port());
                counters(text, row, check.hasWideErrors(), trafficOnly);
                text.append(withLinks ? link(port) : "");
            } else if (node.isSwitch()) {
                counters(
                        text.append("   GUID ").append(hex(node.port(0).guid())).append(" port ALL"),
                        row,
                        check.hasWideErrors(),
                        false);
            }
        }
        return text.toString();
    }

    private static void counters(StringBuilder text, NodeCheck.Row row, boolean wideErrors, boolean withZeros) {
        text.append(':');
        row.errors().forEach((counter, value) -> {
            counter(text, counter, value, wideErrors);
            row.causes()
                    .getOrDefault(counter, Map.of())
                    .forEach((name, count) -> text.append(" [")
                            .append(name)
                            .append(" == ")
                            .append(count)
                            .append(']'));
        });
        row.traffic().forEach((counter, value) -> {
            if (withZeros || value != 0) {
                counter(text, counter, value, true);
            }
        });
        text.append('\n');
    }

    private static void counter(StringBuilder text, Counter counter, long value, boolean rounded) {
        text.append(" [").append(counter.fieldName()).append(" == ").append(Long.toUnsignedString(value));
        if (rounded) {
            rounded(text.append(" ("), value, counter.countsWords()).append(')');
        }
        text.append(']');
    }

    /** In powers of 1,024 with three decimals, and in single precision, since the stock tool's last digit shows that. */
    static StringBuilder rounded(StringBuilder text, long value, boolean words) {
        int power = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(value)) / 10;
        float exact = value >= 0 ? (float) value : 2 * (float) (value >>> 1 | (value & 1));
        float amount = Math.scalb(exact, (words ? 2 : 0) - 10 * power);
        if (words && amount > 1024) {
            amount /= 1024;
            power++;
        }
        long thousandths = (long) Math.rint(amount * 1000.0);
        text.append(thousandths / 1000).append('.').append(Long.toString(1000 + thousandths % 1000), 1, 4);
        return text.append(PREFIXES.get(power)).append(words ? "B" : "");
    }

    private static String link(Port port) {
        String far = port.peer()
                .map(peer -> peer.guid() + " " + LinkText.peer(port, peer))
                .orElse(LinkText.NO_PEER);
        return Text.format(
                "       Link info: %6d%4d[  ] ==%s==>  %s\n",
                port.lid().value(), port.number(), LinkText.state(port), far);
    }

    private static String hex(Guid guid) {
        return "0x" + Long.toHexString(guid.value());
    }
}
