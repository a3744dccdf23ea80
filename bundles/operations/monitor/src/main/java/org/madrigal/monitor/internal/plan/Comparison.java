package org.madrigal.monitor.internal.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.madrigal.monitor.internal.ports.PortId;
import org.madrigal.monitor.internal.ports.Ports;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.plan.CableRate;
import org.madrigal.topology.internal.plan.Plan;
import org.madrigal.topology.internal.plan.PlanMatch;
import org.madrigal.wire.Guid;

/** A plan beside the topology of one discovery. It does not change once it is made. */
public final class Comparison {
    private final Plan plan;
    private final Topology fabric;
    private final PlannedFabric planned;
    private final Map<Node, PlannedNode> matches;
    private final Set<PlannedNode> missing;
    private final ExpectedTopology expected;
    private final List<Difference> differences;
    private final List<String> caveats = new ArrayList<>();

    /** Both ends of each planned cable that is not as planned, and of each that was not seen. */
    private final Set<PortId> differing = new HashSet<>();

    private final Set<PortId> unseen = new HashSet<>();
    private int unseenCables;
    private int unplannedCables;

    public Comparison(Plan plan, Topology fabric) {
        this.plan = plan;
        this.fabric = fabric;
        var index = new NameIndex(fabric);
        planned = new PlannedFabric(plan, index);
        List<PlannedNode> nodes = planned.nodes();
        matches = NodeMatcher.match(nodes, fabric, index);
        missing = AbsentNodes.missing(nodes, fabric);
        expected = new ExpectedTopology(planned, fabric);
        var instructions = new Instructions(nodes, missing, expected, fabric);
        List<Port> wanted = new ArrayList<>();
        planned.cables().stream()
                .filter(cable -> !isInternal(cable))
                .forEach(cable -> judge(cable, wanted, instructions));
        Rewiring.of(wrongCables(), wanted, fabric).forEach(instructions::add);
        differences = instructions.differences();
        addCaveats();
    }

    /** Each cause comes before its effects. */
    public List<Difference> differences() {
        return differences;
    }

    /** The plan under the fabric's GUIDs. */
    public Topology expected() {
        return expected.topology();
    }

    /** What the lack of differences does not prove. */
    public List<String> caveats() {
        return Collections.unmodifiableList(caveats);
    }

    /** Whether the lack of a difference at a port of the fabric means that there is none. */
    public boolean judges(Port port) {
        return Sight.at(port) != Sight.UNSEEN_CABLE && !unseen.contains(PortId.of(port));
    }

    public PlanMatch match() {
        List<Node> unplanned = fabric.nodes().stream()
                .filter(node -> !matches.containsKey(node) && !node.isAggregationNode())
                .toList();
        boolean seesSwitches = fabric.nodes().stream().anyMatch(Node::isSwitch);
        return new PlanMatch(
                plan.dump()
                        .map(dump -> dump.nodes().size())
                        .orElseGet(() -> planned.nodes().size()),
                planned.cables().stream().map(cable -> cable.far().cable()).toList(),
                replacements(),
                unseenCables,
                unplannedCables,
                seesSwitches && unplanned.stream().noneMatch(Node::isSwitch),
                seesSwitches && unplanned.isEmpty(),
                planned.ambiguities());
    }

    boolean isOf(Topology other) {
        return fabric.equals(other);
    }

    private void addCaveats() {
        if (unseenCables > 0) {
            caveats.add(unseenCables + " of the planned cables cannot be seen, since a node is silent or cut off");
        }
        List<PlannedNode> renamed = planned.nodes().stream()
                .filter(node -> node.match()
                        .filter(found -> !found.isAggregationNode() && isRenamed(node, found))
                        .isPresent())
                .toList();
        if (!renamed.isEmpty()) {
            caveats.add("names in the plan that were matched to other names: " + renamed.size() + ", such as "
                    + renamed.get(0).name() + " to "
                    + renamed.get(0).match().orElseThrow().name());
        }
        if (unplannedCables > 0) {
            caveats.add("cables that the plan says nothing of: " + unplannedCables);
        }
    }

    private static boolean isInternal(PlannedPort cable) {
        return cable.node().isAggregationNode() || cable.farNode().isAggregationNode();
    }

    private void judge(PlannedPort cable, List<Port> wanted, Instructions instructions) {
        Port port = Ports.leadingEnd(expected.port(cable));
        List<PortId> ends = List.of(PortId.of(port), PortId.of(port.peer().orElseThrow()));
        Optional<Port> actual =
                ends.get(0).in(fabric).filter(found -> Sight.at(found) == Sight.CABLE && isAsPlanned(found));
        if (actual.isPresent()) {
            CableRate rate = cable.far().cable().rate();
            int order = rate.compareWith(actual.get());
            // A dump tells what a link once did, and a net file has 4x SDR unless it says otherwise.
            if (order < 0 || (order > 0 && plan.dump().isEmpty())) {
                instructions.addRate(actual.get(), rate);
                differing.addAll(ends);
            }
        } else if (isSeenNotToBeThere(cable)) {
            wanted.add(port);
            differing.addAll(ends);
        } else {
            unseen.addAll(ends);
            unseenCables++;
        }
    }

    private boolean isSeenNotToBeThere(PlannedPort cable) {
        List<Sight> ends = List.of(sight(cable), sight(cable.far()));
        return ends.contains(Sight.CABLE) || (ends.contains(Sight.EMPTY) && !ends.contains(Sight.UNSEEN_CABLE));
    }

    private Sight sight(PlannedPort port) {
        boolean lacksIt = port.node().match().isPresent() || missing.contains(port.node());
        return port.actual().map(Sight::at).orElse(lacksIt ? Sight.EMPTY : Sight.NOTHING);
    }

    private List<Port> wrongCables() {
        List<Port> wrong = new ArrayList<>();
        for (Port near : Ports.cables(fabric)
                .filter(port -> Sight.at(port) == Sight.CABLE)
                .toList()) {
            Port far = near.peer().orElseThrow();
            if (isAsPlanned(near)
                    || near.node().isAggregationNode()
                    || far.node().isAggregationNode()) {
                continue;
            }
            boolean covered = switch (plan.coverage()) {
                case CABLES -> false;
                case NODES -> matches.containsKey(near.node()) && matches.containsKey(far.node());
                case FABRIC -> true;
            };
            if (covered || plannedAt(near).isPresent() || plannedAt(far).isPresent()) {
                wrong.add(near);
            } else {
                unplannedCables++;
            }
        }
        return wrong;
    }

    private boolean isAsPlanned(Port cabled) {
        return plannedAt(cabled).flatMap(port -> port.far().actual()).equals(cabled.peer());
    }

    private Optional<PlannedPort> plannedAt(Port port) {
        return Optional.ofNullable(matches.get(port.node()))
                .map(node -> node.ports().get(port.number()));
    }

    private List<PlanMatch.Replacement> replacements() {
        // If none of the plan's GUIDs is in the fabric, they are made up, as a net file's are.
        boolean realGuids = matches.entrySet().stream()
                .anyMatch(match -> match.getValue()
                        .guid()
                        .equals(Optional.of(match.getKey().guid())));
        List<PlanMatch.Replacement> replacements = new ArrayList<>();
        for (PlannedNode node : planned.nodes()) {
            node.match().filter(found -> !found.isAggregationNode()).ifPresent(found -> {
                Optional<Guid> oldGuid = node.guid().filter(guid -> realGuids && !guid.equals(found.guid()));
                if (oldGuid.isPresent() || isRenamed(node, found)) {
                    replacements.add(new PlanMatch.Replacement(
                            node.name(), oldGuid, found, count(found, differing), count(found, unseen)));
                }
            });
        }
        return replacements;
    }

    /** Another name for an adapter of the planned host is not worth a word. */
    private static boolean isRenamed(PlannedNode node, Node found) {
        return !node.isUnnamed()
                && NameIndex.keys(found).stream()
                        .noneMatch(key -> found.isSwitch()
                                ? key.equals(node.key())
                                : PlanNames.host(key).equals(PlanNames.host(node.key())));
    }

    private static int count(Node node, Set<PortId> among) {
        return (int)
                node.ports().stream().map(PortId::of).filter(among::contains).count();
    }
}
