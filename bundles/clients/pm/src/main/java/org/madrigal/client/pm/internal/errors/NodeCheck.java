package org.madrigal.client.pm.internal.errors;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.client.pm.NodeCounters;
import org.madrigal.client.pm.PerformanceClient;
import org.madrigal.runtime.internal.window.Steps;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PmCapabilities;
import org.madrigal.wire.smp.SwitchInfo;

/** What ibqueryerrors asks of one node, by as few requests as its agent allows. */
public final class NodeCheck implements Steps.Job {
    /** The counters that count as errors, in the order in which they are printed. */
    public static final List<Counter> ERRORS = Arrays.stream(Counter.values())
            .filter(counter -> !counter.isTraffic() && counter != Counter.QP1_DROPPED)
            .toList();

    private static final List<Counter> TRAFFIC =
            Arrays.stream(Counter.values()).filter(Counter::isTraffic).toList();

    private final Plan plan;
    private final Node node;
    private final List<Port> ports;
    private final Steps steps = new Steps();
    private final List<Row> rows = new ArrayList<>();
    private final List<Port> read = new ArrayList<>();
    private PmCapabilities capabilities = new PmCapabilities(0, 0);
    private int portsChecked;

    /**
     * What to do on every node.
     *
     * @param errors the error counters to look at; null for the traffic counters of every port instead
     * @param withTraffic whether ports with errors get their traffic counters too
     */
    public record Plan(
            PerformanceClient client,
            MadPort port,
            Map<Lid, Integer> serviceLevels,
            @Nullable List<Counter> errors,
            BiPredicate<Counter, Long> isTooHigh,
            boolean withTraffic,
            boolean withCauses,
            boolean clearErrors,
            boolean clearTraffic) {}

    /**
     * A port with something to show, or the sum of all.
     *
     * @param causes the counters that explain an error counter, by name
     */
    public record Row(
            int port,
            Map<Counter, Long> errors,
            Map<Counter, Map<String, Integer>> causes,
            Map<Counter, Long> traffic) {
        Row(int port) {
            this(port, new EnumMap<>(Counter.class), new EnumMap<>(Counter.class), new EnumMap<>(Counter.class));
        }
    }

    public NodeCheck(Plan plan, Node node) {
        this.plan = plan;
        this.node = node;
        boolean enhanced =
                node.switchInfo().filter(SwitchInfo::hasEnhancedPort0).isPresent();
        ports = Stream.concat(
                        enhanced ? node.endPorts().stream() : Stream.empty(),
                        node.ports().stream().filter(Port::isKnown))
                .filter(port -> port.lid().isUnicast())
                .toList();
    }

    public Node node() {
        return node;
    }

    /** False if none of its ports has a LID. */
    public boolean isReachable() {
        return !ports.isEmpty();
    }

    public List<Row> rows() {
        return rows;
    }

    public int portsChecked() {
        return portsChecked;
    }

    public boolean hasWideErrors() {
        return capabilities.extended() && capabilities.extendedErrors();
    }

    @Override
    public Steps steps() {
        if (isReachable()) {
            steps.add(() -> plan.client().open(plan.port(), agentOf(ports.get(0))), agent -> {
                capabilities = agent.capabilities();
                readCounters();
                steps.afterwards(this::clear);
            });
        }
        return steps;
    }

    private void readCounters() {
        if (plan.errors() == null) {
            ports.forEach(port -> readTraffic(port, new Row(port.number()), row -> {
                rows.add(row);
                checked(port);
            }));
        } else if (capabilities.allPortSelect() && ports.size() > 1) {
            readErrors(ports.get(0), Counter.ALL_PORTS, found -> {
                if (found) {
                    readErrorsOfEachPort();
                } else {
                    read.addAll(ports);
                    portsChecked = node.portCount();
                }
            });
        } else {
            readErrorsOfEachPort();
        }
    }

    private void readErrorsOfEachPort() {
        ports.forEach(port -> readErrors(port, port.number(), found -> checked(port)));
    }

    private void checked(Port port) {
        read.add(port);
        portsChecked++;
    }

    private void readErrors(Port via, int select, Consumer<Boolean> then) {
        boolean wide = hasWideErrors();
        readAll(via, select, wide, values -> {
            var row = new Row(select);
            copy(values, Objects.requireNonNull(plan.errors()), row.errors());
            row.errors().entrySet().removeIf(error -> !plan.isTooHigh().test(error.getKey(), error.getValue()));
            if (!row.errors().isEmpty()) {
                rows.add(row);
                if (plan.withTraffic() && wide == capabilities.extended()) {
                    copy(values, TRAFFIC, row.traffic());
                } else if (plan.withTraffic()) {
                    readTraffic(via, row, same -> {});
                }
                readCauses(via, row);
            }
            then.accept(!row.errors().isEmpty());
        });
    }

    private void readTraffic(Port via, Row row, Consumer<Row> then) {
        readAll(via, row.port(), capabilities.extended(), values -> {
            copy(values, TRAFFIC, row.traffic());
            then.accept(row);
        });
    }

    /** Hands over a function that gives null for a counter that the agent does not keep. */
    private void readAll(Port via, int select, boolean wide, Consumer<Function<Counter, @Nullable Long>> use) {
        if (wide) {
            steps.add(
                    () -> counters(via).readExtended(List.of(select)),
                    values -> use.accept(counter ->
                            capabilities.keepsExtended(counter) ? values.get(counter.extendedField()) : null));
        } else {
            steps.add(
                    () -> counters(via).readBasic(List.of(select)),
                    values -> use.accept(counter -> capabilities.keepsBasic(counter)
                            ? values.get(counter.basicField().orElseThrow())
                            : null));
        }
    }

    private static void copy(
            Function<Counter, @Nullable Long> values, List<Counter> wanted, Map<Counter, Long> target) {
        wanted.forEach(
                counter -> Optional.ofNullable(values.apply(counter)).ifPresent(value -> target.put(counter, value)));
    }

    private void readCauses(Port via, Row row) {
        for (ErrorDetails<?> causes : plan.withCauses() ? ErrorDetails.ALL : List.<ErrorDetails<?>>of()) {
            if (row.errors().containsKey(causes.of())) {
                steps.add(
                        () -> plan.port().send(causes.reading(row.port()).toDefaultPartition(agentOf(via))),
                        found -> row.causes().put(causes.of(), found));
            }
        }
    }

    /** Only what was read, so that no error goes unseen. */
    private void clear() {
        if (capabilities.allPortSelect() && read.size() == ports.size()) {
            clear(ports.get(0), Counter.ALL_PORTS);
        } else {
            read.forEach(port -> clear(port, port.number()));
        }
    }

    private void clear(Port via, int select) {
        Set<Counter> chosen = EnumSet.noneOf(Counter.class);
        chosen.addAll(plan.clearErrors() ? ERRORS : List.of());
        chosen.addAll(plan.clearTraffic() ? TRAFFIC : List.of());
        int basic = chosen.stream()
                .filter(capabilities::keepsBasic)
                .mapToInt(Counter::basicSelect)
                .sum();
        int extended = chosen.stream()
                .filter(capabilities::keepsExtended)
                .mapToInt(Counter::extendedSelect)
                .sum();
        if (basic != 0) {
            steps.add(() -> counters(via).clearBasic(select, basic), done -> {});
        }
        if (extended != 0) {
            steps.add(() -> counters(via).clearExtended(select, extended), done -> {});
        }
        if (plan.clearErrors() && plan.withCauses()) {
            ErrorDetails.ALL.forEach(causes -> steps.add(
                    () -> plan.port().send(causes.clearing(select).toDefaultPartition(agentOf(via))), done -> {}));
        }
    }

    private NodeCounters counters(Port via) {
        return plan.client().open(plan.port(), agentOf(via), capabilities);
    }

    private Address agentOf(Port port) {
        return Address.gsi(port.lid()).withServiceLevel(plan.serviceLevels().getOrDefault(port.lid(), 0));
    }
}
