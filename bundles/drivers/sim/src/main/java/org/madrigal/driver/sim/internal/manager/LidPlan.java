package org.madrigal.driver.sim.internal.manager;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Lid;

/** A LID for each end port that has a cable, and for each switch. */
public final class LidPlan {
    private static final int END = Lid.LAST_UNICAST.value() + 1;

    private final BitSet taken = new BitSet(END);
    private final Map<Port, Lid> lids = new LinkedHashMap<>();

    private LidPlan() {
        taken.set(0);
    }

    /** Keeps the topology's LIDs where it can. As a subnet manager would, it replaces 0, 65535 and duplicates. */
    public static Map<Port, Lid> of(Topology topology, Consumer<String> warnings) {
        var plan = new LidPlan();
        List<Port> unassigned = new ArrayList<>();
        for (Node node : topology.nodes()) {
            for (Port port : node.endPorts()) {
                if ((node.isSwitch() || port.isLinked())
                        && !plan.take(port, port.lid().value())) {
                    unassigned.add(port);
                }
            }
        }
        unassigned.forEach(plan::assign);
        List<Port> moved =
                unassigned.stream().filter(port -> port.lid().isUnicast()).toList();
        if (!moved.isEmpty()) {
            Port first = moved.get(0);
            warnings.accept("%d LIDs are duplicates or do not fit their LMC, and were replaced: %s has %s instead of %s"
                    .formatted(moved.size(), first, plan.lids.get(first), first.lid()));
        }
        return plan.lids;
    }

    private void assign(Port port) {
        int lid = taken.nextClearBit(0);
        while (lid < END && !take(port, lid)) {
            lid = taken.nextClearBit(lid + 1);
        }
        if (lid >= END) {
            throw new IllegalArgumentException("no LID is left for " + port + ": a subnet has " + (END - 1));
        }
    }

    private boolean take(Port port, int base) {
        int end = base + (1 << port.lmc());
        if (base % (1 << port.lmc()) != 0 || end > END || !taken.get(base, end).isEmpty()) {
            return false;
        }
        taken.set(base, end);
        lids.put(port, Lid.of(base));
        return true;
    }
}
