package org.madrigal.monitor.internal.plan;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.plan.Plan;

/** A subnet's plan. It keeps its last comparison, since sweeps with no discovery between them share a topology. */
public final class SavedPlan {
    private final Plan plan;
    private @Nullable Comparison last;

    public SavedPlan(Plan plan) {
        this.plan = plan;
    }

    public Plan plan() {
        return plan;
    }

    public synchronized Comparison comparedWith(Topology fabric) {
        if (last == null || !last.isOf(fabric)) {
            last = new Comparison(plan, fabric);
        }
        return last;
    }

    /** A dump as it was saved. A sheet has no GUIDs, and takes those of the fabric. */
    public Optional<Topology> asTopology(Optional<Topology> fabric) {
        return plan.dump().or(() -> fabric.map(seen -> comparedWith(seen).expected()));
    }
}
