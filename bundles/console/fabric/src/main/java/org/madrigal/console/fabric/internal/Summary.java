package org.madrigal.console.fabric.internal;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.madrigal.console.internal.text.Text;
import org.madrigal.monitor.PortStatus;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;

/**
 * A sweep in figures.
 *
 * @param ports the linked ones that this instance watches
 * @param states how many of them are in each state
 * @param incomplete why a check did not see everything, by its kind
 */
record Summary(
        String uri,
        String time,
        double seconds,
        int requests,
        int nodes,
        int links,
        int ports,
        Map<String, Integer> states,
        List<FindingJson> findings,
        Map<String, String> incomplete) {
    static Summary of(Subnet subnet, Snapshot sweep) {
        var counts = new EnumMap<PortStatus.State, Integer>(PortStatus.State.class);
        sweep.ports().forEach(port -> counts.merge(port.state(), 1, Integer::sum));
        Map<String, Integer> states = new LinkedHashMap<>();
        for (PortStatus.State state : PortStatus.State.values()) {
            states.put(Text.word(state), counts.getOrDefault(state, 0));
        }
        return new Summary(
                subnet.uri(),
                sweep.time().toString(),
                sweep.duration().toMillis() / 1e3,
                sweep.requests(),
                sweep.topology().nodes().size(),
                sweep.topology().linkCount(),
                sweep.ports().size(),
                states,
                FindingJson.of(sweep.findings(), subnet),
                sweep.incomplete());
    }

    /** Such as {@code 99 nodes, 322 ports (2 down), 1 finding}. */
    String line() {
        Stream<Map.Entry<String, Integer>> unwell =
                states.entrySet().stream().filter(state -> !state.getKey().equals("active"));
        Stream<Map.Entry<String, Integer>> notes = Stream.of(
                Map.entry("following from others", count(finding -> finding.cause() != null)),
                Map.entry("not seen", count(finding -> finding.unseenSince() != null)),
                Map.entry("muted", count(finding -> finding.mute() != null)));
        return MonitorCommand.count(nodes, "node") + ", " + MonitorCommand.count(ports, "port") + inBrackets(unwell)
                + ", "
                + MonitorCommand.count(findings.size(), "finding") + inBrackets(notes)
                + (incomplete.isEmpty() ? "" : ", " + MonitorCommand.count(incomplete.size(), "check") + " incomplete");
    }

    private int count(Predicate<FindingJson> test) {
        return (int) findings.stream().filter(test).count();
    }

    private static String inBrackets(Stream<Map.Entry<String, Integer>> counts) {
        var text = new StringJoiner(", ", " (", ")").setEmptyValue("");
        counts.filter(count -> count.getValue() > 0)
                .forEach(count -> text.add(count.getValue() + " " + count.getKey()));
        return text.toString();
    }
}
