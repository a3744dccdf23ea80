package org.madrigal.monitor.internal.plan;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.plan.CableRate;
import org.madrigal.topology.internal.plan.PortLabel;
import org.madrigal.wire.Guid;

/** Words each difference as what a technician should do, and links it to its cause. */
final class Instructions {
    private final Topology fabric;
    private final ExpectedTopology expected;
    private final Set<PlannedNode> missing;
    private final Map<Guid, PlannedNode> planned = new HashMap<>();

    /** For each missing node, the port at which it or its host is reported. */
    private final Map<Guid, Port> missingAt = new HashMap<>();

    private final Map<PortId, Difference> differences = new LinkedHashMap<>();

    Instructions(List<PlannedNode> nodes, Set<PlannedNode> missing, ExpectedTopology expected, Topology fabric) {
        this.fabric = fabric;
        this.expected = expected;
        this.missing = missing;
        nodes.forEach(node -> planned.put(expected.node(node).guid(), node));
        nodes.stream()
                .filter(node -> !node.isAggregationNode())
                .collect(Collectors.groupingBy(Instructions::device, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(missing::containsAll)
                .forEach(this::addMissing);
    }

    List<Difference> differences() {
        return List.copyOf(differences.values());
    }

    void addRate(Port cable, CableRate rate) {
        String remedy = rate.compareWith(cable) < 0
                ? "reseat or replace the cable from "
                : "see that the right cable is used from ";
        add(
                cable,
                "it runs at " + CableRate.of(cable) + ", and the plan has " + rate + ": " + remedy + ends(cable),
                Optional.empty());
    }

    void add(Rewiring.Chain chain) {
        // These come first: each has a port that a cable to move may be reported at too, and that can take its other
        // end.
        for (Port cable : chain.toConnect()) {
            Port near = isAbsent(cable) && !isAbsent(far(cable)) ? far(cable) : cable;
            add(
                    near,
                    "the planned cable is missing: connect " + ends(near),
                    causeOf(near).or(() -> causeOf(far(near))));
        }
        Optional<Port> first = Optional.empty();
        for (Rewiring.Move move : chain.moves()) {
            String detail = mistake(chain) + ": move the end at " + place(move.from()) + " to " + place(move.to())
                    + ", and leave the end at " + place(far(move.from()));
            Port reported = add(Ports.leadingEnd(move.from()), detail, first.or(() -> causeOf(move.to())));
            if (chain.isRing() && first.isEmpty()) {
                first = Optional.of(reported);
            }
        }
        for (Port cable : chain.toRemove()) {
            add(
                    cable,
                    "the cable is not in the plan: remove it from " + place(cable) + " and " + place(far(cable)),
                    Optional.empty());
        }
    }

    private static String mistake(Rewiring.Chain chain) {
        int cables = chain.moves().size();
        if (!chain.isRing() || cables == 1) {
            return "the cable is in the wrong port";
        }
        return cables == 2 ? "two cables are exchanged" : cables + " cables have changed places";
    }

    /** A switch, or all adapters of one host. */
    private static Object device(PlannedNode node) {
        return node.isSwitch() || node.isUnnamed() ? node : PlanNames.host(node.key());
    }

    /** A host with one cable is just that cable. Nor is a host that has only missing switches a fault of its own. */
    private void addMissing(List<PlannedNode> device) {
        PlannedNode first = device.get(0);
        List<PlannedPort> cables = device.stream()
                .flatMap(node -> node.ports().values().stream())
                .filter(port -> !port.farNode().isAggregationNode())
                .toList();
        if (first.isSwitch()
                || (cables.size() > 1
                        && cables.stream()
                                .anyMatch(port -> port.farNode().match().isPresent()))) {
            Port port = expected.node(first).mainPort();
            String name = first.isSwitch() || device.size() == 1
                    ? first.name()
                    : first.name().split(" ", 2)[0];
            String detail = "the planned %s %s%s is not in the fabric: see that it has power, and connect its %s"
                    .formatted(
                            first.isSwitch() ? "switch" : "host",
                            name,
                            bracketed(first.location()),
                            cables.size() == 1 ? "cable" : cables.size() + " cables");
            differences.put(PortId.of(port), new Difference(port, true, detail, Optional.empty()));
            device.forEach(node -> missingAt.put(expected.node(node).guid(), port));
        }
    }

    private Port add(Port cable, String detail, Optional<Port> cause) {
        Port free = differences.containsKey(PortId.of(cable)) ? far(cable) : cable;
        differences.putIfAbsent(PortId.of(free), new Difference(free, false, detail, cause));
        return free;
    }

    private Optional<Port> causeOf(Port port) {
        return Optional.ofNullable(missingAt.get(port.node().guid()));
    }

    private boolean isAbsent(Port port) {
        return fabric.node(port.node().guid()).isEmpty();
    }

    private String ends(Port cable) {
        return place(cable) + " to " + place(far(cable));
    }

    /** Such as {@code leaf4 port 7 (4/1, rack A7, U 20)}, in the plan's words where it has the node. */
    private String place(Port port) {
        PlannedNode node = planned.get(port.node().guid());
        if (node == null) {
            String name = port.node().name();
            return (PlanNames.isUnnamed(name) ? byGuid(port.node()) : PlanNames.shown(name)) + " port " + port.number();
        }
        String label = Optional.ofNullable(node.ports().get(port.number()))
                .map(PlannedPort::label)
                .filter(written -> written.form() != PortLabel.Form.NUMBER && written.form() != PortLabel.Form.ADAPTER)
                .map(PortLabel::text)
                .orElse("");
        return (node.isUnnamed() ? byGuid(port.node()) : PlanNames.shown(node.name())) + " port " + port.number()
                + bracketed(label, node.location(), missing.contains(node) ? "not in the fabric" : "");
    }

    private static String byGuid(Node node) {
        return (node.isSwitch() ? "the switch " : "the adapter ") + node.guid();
    }

    private static String bracketed(String... parts) {
        String text = Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(", "));
        return text.isEmpty() ? "" : " (" + text + ")";
    }

    private static Port far(Port cable) {
        return cable.peer().orElseThrow();
    }
}
