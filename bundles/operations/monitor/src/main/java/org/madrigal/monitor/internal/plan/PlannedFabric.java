package org.madrigal.monitor.internal.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.topology.Node;
import org.madrigal.topology.internal.plan.Cable;
import org.madrigal.topology.internal.plan.CableEnd;
import org.madrigal.topology.internal.plan.CableRate;
import org.madrigal.topology.internal.plan.Plan;
import org.madrigal.topology.internal.plan.PortLabel;
import org.madrigal.wire.Guid;

/** The nodes and cables that a plan's rows mean. That takes the fabric's names, since "gpu07, port 2" may be a host's second adapter. */
final class PlannedFabric {
    private static final int MAX_AMBIGUITIES = 20;
    private static final int MAX_LISTED = 4;

    /** The sizes of switches with one port in a cage, and of those with four. The last port may be an aggregation node's. */
    private static final Set<Integer> UNSPLIT = Set.of(36, 37, 40, 41);

    private static final Set<Integer> SPLIT_IN_FOUR = Set.of(128, 129);
    private static final int FEWEST_SPLIT_PORTS = 64;

    private final Plan plan;
    private final NameIndex index;
    private final Roles roles;
    private final Map<String, Set<Guid>> guidsByName = new HashMap<>();
    private final Map<Object, PlannedNode> nodes = new LinkedHashMap<>();
    private final List<PlannedPort> cables = new ArrayList<>();
    private final Map<Object, String> ambiguities = new LinkedHashMap<>();

    private record Resolved(PlannedNode node, CableEnd end) {
        int number() {
            return end.port().number();
        }
    }

    PlannedFabric(Plan plan, NameIndex index) {
        this.plan = plan;
        this.index = index;
        roles = new Roles(plan.cables(), index);
        plan.cables().stream()
                .flatMap(cable -> Stream.of(cable.a(), cable.z()))
                .forEach(end -> end.guid()
                        .ifPresent(guid -> guidsByName
                                .computeIfAbsent(fullName(end), name -> new HashSet<>())
                                .add(guid)));
        plan.cables().forEach(this::add);
    }

    List<PlannedNode> nodes() {
        return List.copyOf(nodes.values());
    }

    /** One end of each. */
    List<PlannedPort> cables() {
        return cables;
    }

    List<String> ambiguities() {
        return List.copyOf(ambiguities.values());
    }

    private void add(Cable written) {
        Resolved a = resolve(written.a(), written.z(), written);
        Resolved z = resolve(written.z(), written.a(), written);
        var cable = new Cable(a.end(), z.end(), written.rate(), written.row());
        var near = new PlannedPort(a.node(), a.end().port(), z.node(), z.number(), cable);
        var far = new PlannedPort(z.node(), z.end().port(), a.node(), a.number(), cable);
        if (isFree(near) && isFree(far)) {
            link(near, far);
            cables.add(near);
        }
    }

    private static void link(PlannedPort near, PlannedPort far) {
        far.node().ports().put(far.number(), far);
        near.node().ports().put(near.number(), near);
    }

    /** A cable may be listed from both of its ends, and then one row may have its rate. */
    private boolean isFree(PlannedPort port) {
        PlannedPort earlier = port.node().ports().get(port.number());
        if (earlier == null) {
            return true;
        }
        Cable first = earlier.cable();
        CableRate rate = port.cable().rate();
        if (earlier.farNode() != port.farNode() || earlier.farNumber() != port.farNumber()) {
            refuse(
                    port,
                    port.cable(),
                    "'%s' port %s has another cable in %s"
                            .formatted(port.node().name(), port.label().text(), first.row()));
        } else if (first.rate().equals(CableRate.ANY)) {
            var rated = new Cable(first.a(), first.z(), rate, first.row());
            link(earlier.with(rated), earlier.far().with(rated));
        } else if (!rate.equals(CableRate.ANY) && !rate.equals(first.rate())) {
            refuse(port, port.cable(), "the cable is " + rate + " here, and " + first.rate() + " in " + first.row());
        }
        return false;
    }

    private Resolved resolve(CableEnd written, CableEnd far, Cable cable) {
        CableEnd.Role role = roles.of(written);
        CableEnd end = written;
        String name = fullName(end);
        if (role == CableEnd.Role.HOST) {
            end = withAdapter(written, cable);
            name = fullName(end);
        } else if (role == CableEnd.Role.ADAPTER) {
            name = adapterName(end);
        }
        String key = name.equals(end.name()) ? roles.key(end) : PlanNames.key(name);
        Set<Guid> known = guidsByName.getOrDefault(fullName(written), Set.of());
        Optional<Guid> guid = end.guid()
                .or(() -> known.size() == 1 && !PlanNames.isUnnamed(key)
                        ? known.stream().findAny()
                        : Optional.empty());
        boolean isSwitch = role == CableEnd.Role.SWITCH;
        List<Node> named = index.named(key);
        Object identity;
        if (guid.isPresent()) {
            identity = guid.get();
        } else if (!isSwitch && PlanNames.isUnnamedAdapter(key)) {
            // Many have this name, so only the port that it is cabled to tells it from the others.
            identity = List.of(
                    roles.key(far), far.guid(), far.port().part(), far.port().number());
            named = List.of();
        } else {
            identity = named.size() == 1 ? named.get(0) : key;
        }
        PlannedNode node = nodes.get(identity);
        if (node == null) {
            node = new PlannedNode(name, key, isSwitch, guid);
            nodes.put(identity, node);
        }
        node.locate(end);
        if (plan.dump().isEmpty()) {
            check(node, end, named, cable);
        }
        return new Resolved(node, end);
    }

    /** A host's port 1 is mlx5_0, unless the site maps it otherwise. */
    private CableEnd withAdapter(CableEnd end, Cable cable) {
        PortLabel port = plan.hcaMap().getOrDefault(end.port().key(), end.port());
        if (port.form() == PortLabel.Form.ADAPTER) {
            return end.with(port);
        }
        List<Node> adapters = index.adaptersOf(roles.key(end));
        if (port.form() != PortLabel.Form.NUMBER) {
            refuse(
                    end.name(),
                    cable,
                    "'%s' is a host, and %s is a port of a switch".formatted(end.name(), port.text()));
        } else if (adapters.size() > 1
                && adapters.stream()
                        .flatMap(node -> NameIndex.keys(node).stream())
                        .allMatch(key -> PlanNames.ordinal(key) == 0)) {
            refuse(
                    end.name(),
                    cable,
                    "port %s of '%s' may be any of %s: name the adapter, or give --hca-map"
                            .formatted(port.text(), end.name(), listed(adapters)));
        }
        String adapter = "mlx5_" + (port.number() - 1);
        return end.with(new PortLabel(adapter, PortLabel.Form.ADAPTER, adapter, 1));
    }

    /** ibutils' files call a host's first or only adapter by the host's name. */
    private String adapterName(CableEnd end) {
        String key = roles.key(end);
        List<Node> adapters = index.adaptersOf(key);
        if (end.port().form() == PortLabel.Form.ADAPTER) {
            return key.contains(" ")
                            || (adapters.size() == 1 && !index.named(key).isEmpty())
                    ? end.name()
                    : fullName(end);
        }
        if (plan.dump().isPresent() || adapters.isEmpty() || !index.named(key).isEmpty()) {
            return end.name();
        }
        return adapters.size() == 1 ? adapters.get(0).name().strip() : end.name() + " HCA-1";
    }

    private static String fullName(CableEnd end) {
        return switch (end.port().form()) {
            case ADAPTER -> end.name() + " " + end.port().part();
            case CHIP -> PlanNames.key(end.name()) + "/" + end.port().part();
            default -> end.name();
        };
    }

    private void check(PlannedNode node, CableEnd end, List<Node> named, Cable cable) {
        PortLabel port = end.port();
        if (named.size() > 1 && node.guid().isEmpty()) {
            refuse(
                    node,
                    cable,
                    "'%s' is ambiguous: it fits %s. Give its GUID, or rename a node"
                            .formatted(node.name(), listed(named)));
        } else if (node.isSwitch() && port.form() == PortLabel.Form.ADAPTER) {
            refuse(node, cable, "'%s' is a switch, and '%s' is no port of one".formatted(end.name(), port.text()));
        } else if (node.isSwitch() && named.isEmpty() && index.isDirector(node.key())) {
            refuse(
                    node,
                    cable,
                    "'%s' is a director, so port %s needs its blade and chip, as in Blade 2_Port 1/7"
                            .formatted(end.name(), port.text()));
        } else if (named.size() == 1 && !node.isUnnamed()) {
            int count = named.get(0).portCount();
            if (!fits(port, count)) {
                refuse(
                        node,
                        cable,
                        "port %s is ambiguous on '%s', which has %d ports: write its number"
                                .formatted(port.text(), node.name(), count));
            } else if (port.number() > count) {
                refuse(
                        node,
                        cable,
                        "'%s' has ports 1 to %d, and none is %s".formatted(node.name(), count, port.text()));
            }
        }
    }

    /** Whether a switch of this size divides its cages as the label does. */
    private static boolean fits(PortLabel port, int count) {
        return switch (port.form()) {
            case HALF_CAGE -> !SPLIT_IN_FOUR.contains(count) && (port.number() <= 2 || !UNSPLIT.contains(count));
            case QUARTER_CAGE -> SPLIT_IN_FOUR.contains(count);
            case MODULE -> count < FEWEST_SPLIT_PORTS;
            default -> true;
        };
    }

    /** Only the first row on each subject is named. */
    private void refuse(Object subject, Cable cable, String problem) {
        if (ambiguities.size() < MAX_AMBIGUITIES) {
            ambiguities.putIfAbsent(subject, cable.row() + ": " + problem);
        }
    }

    private static String listed(List<Node> some) {
        return some.stream().limit(MAX_LISTED).map(Node::toString).collect(Collectors.joining(", "))
                + (some.size() > MAX_LISTED ? " and " + (some.size() - MAX_LISTED) + " more" : "");
    }
}
