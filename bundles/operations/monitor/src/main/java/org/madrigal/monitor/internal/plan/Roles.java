package org.madrigal.monitor.internal.plan;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.madrigal.topology.Node;
import org.madrigal.topology.internal.plan.Cable;
import org.madrigal.topology.internal.plan.CableEnd;
import org.madrigal.topology.internal.plan.PortLabel;

/** Tells whether a name in a sheet is a switch, a host or one adapter. Most sheets do not say. */
final class Roles {
    private static final Pattern SWITCH_NAME =
            Pattern.compile(".*(leaf|spine|core|switch|quantum).*|(.*[-_])?(ib)?sw([-_\\d].*)?");

    /** No host has more adapters. */
    private static final int MOST_ADAPTERS = 16;

    private final NameIndex index;
    private final Set<String> switches = new HashSet<>();
    private final Set<String> withHighPort = new HashSet<>();

    /** By name, how many more of the switch ports that are planned for it lead to a switch than to an adapter. */
    private final Map<String, Integer> votes = new HashMap<>();

    private final Map<String, String> keys = new HashMap<>();

    Roles(List<Cable> cables, NameIndex index) {
        this.index = index;
        for (Cable cable : cables) {
            learn(cable.a(), cable.z());
            learn(cable.z(), cable.a());
        }
    }

    /** As {@link PlanNames#key}, worked out once for each name. */
    String key(CableEnd end) {
        return keys.computeIfAbsent(end.name(), PlanNames::key);
    }

    CableEnd.Role of(CableEnd end) {
        if (end.role() == CableEnd.Role.SWITCH || end.role() == CableEnd.Role.ADAPTER) {
            return end.role();
        }
        String key = key(end);
        List<Node> named = index.named(key);
        if (!named.isEmpty() && !PlanNames.isUnnamed(key)) {
            return named.get(0).isSwitch() ? CableEnd.Role.SWITCH : CableEnd.Role.ADAPTER;
        }
        if (end.role() == CableEnd.Role.UNKNOWN && end.port().form() != PortLabel.Form.ADAPTER && isAbsentSwitch(key)) {
            return CableEnd.Role.SWITCH;
        }
        return key.contains(" ") ? CableEnd.Role.ADAPTER : CableEnd.Role.HOST;
    }

    private boolean isAbsentSwitch(String key) {
        if (!index.adaptersOf(key).isEmpty()) {
            return false;
        }
        if (switches.contains(key) || index.isDirector(key)) {
            return true;
        }
        int vote = votes.getOrDefault(key, 0);
        return vote != 0
                ? vote > 0
                : withHighPort.contains(key) || SWITCH_NAME.matcher(key).matches();
    }

    private void learn(CableEnd end, CableEnd far) {
        if (end.role() != CableEnd.Role.UNKNOWN && end.role() != CableEnd.Role.SWITCH) {
            return;
        }
        String key = key(end);
        PortLabel.Form form = end.port().form();
        if (end.role() == CableEnd.Role.SWITCH || (form != PortLabel.Form.NUMBER && form != PortLabel.Form.ADAPTER)) {
            switches.add(key);
        } else if (end.port().number() > MOST_ADAPTERS) {
            withHighPort.add(key);
        }
        List<Node> neighbours = index.named(key(far));
        if (neighbours.size() == 1) {
            Sight.peer(neighbours.get(0), far.port().number())
                    .ifPresent(peer -> votes.merge(key, peer.node().isSwitch() ? 1 : -1, Integer::sum));
        }
    }
}
