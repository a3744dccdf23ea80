package org.madrigal.monitor.internal.plan;

import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.Node;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.topology.internal.plan.CableEnd;
import org.madrigal.wire.Guid;

/** A switch or an adapter of the plan, and the fabric's node that it has been matched with. */
final class PlannedNode {
    private final String name;
    private final String key;
    private final boolean isSwitch;
    private final boolean isUnnamed;
    private final Optional<Guid> guid;
    private final SortedMap<Integer, PlannedPort> ports = new TreeMap<>();
    private String location = "";
    private @Nullable Node match;

    PlannedNode(String name, String key, boolean isSwitch, Optional<Guid> guid) {
        this.name = name;
        this.key = key;
        this.isSwitch = isSwitch;
        this.guid = guid;
        isUnnamed = PlanNames.isUnnamed(key);
    }

    String name() {
        return name;
    }

    String key() {
        return key;
    }

    boolean isSwitch() {
        return isSwitch;
    }

    /** Whether its name is a factory's, and so tells nothing. */
    boolean isUnnamed() {
        return isUnnamed;
    }

    Optional<Guid> guid() {
        return guid;
    }

    /** Those that have a cable, by number. */
    SortedMap<Integer, PlannedPort> ports() {
        return ports;
    }

    /** Such as {@code rack A7, U 20}, or empty. */
    String location() {
        return location;
    }

    /** The first row that has a rack or a unit counts. */
    void locate(CableEnd end) {
        if (location.isEmpty()) {
            location = (end.rack().isEmpty() ? "" : "rack " + end.rack())
                    + (end.rack().isEmpty() || end.unit().isEmpty() ? "" : ", ")
                    + (end.unit().isEmpty() ? "" : "U " + end.unit());
        }
    }

    Optional<Node> match() {
        return Optional.ofNullable(match);
    }

    void matchWith(Node node) {
        match = node;
    }

    /** It is inside its switch, so no cable leads to it. */
    boolean isAggregationNode() {
        return match == null ? NodeNames.isAggregationNode(key) : match.isAggregationNode();
    }
}
