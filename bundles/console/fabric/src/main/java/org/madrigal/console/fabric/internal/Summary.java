package org.madrigal.console.fabric.internal;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
                FindingJson.of(sweep.findings()),
                sweep.incomplete());
    }

    /** Such as {@code 99 nodes, 322 ports (2 down), 1 finding}. */
    String line() {
        String unwell = states.entrySet().stream()
                .filter(state -> state.getValue() > 0 && !state.getKey().equals("active"))
                .map(state -> state.getValue() + " " + state.getKey())
                .collect(Collectors.joining(", "));
        return MonitorCommand.count(nodes, "node") + ", " + MonitorCommand.count(ports, "port")
                + (unwell.isEmpty() ? "" : " (" + unwell + ")") + ", "
                + MonitorCommand.count(findings.size(), "finding")
                + (incomplete.isEmpty() ? "" : ", " + MonitorCommand.count(incomplete.size(), "check") + " incomplete");
    }
}
