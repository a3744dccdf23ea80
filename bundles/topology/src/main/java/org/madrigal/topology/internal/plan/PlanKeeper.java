package org.madrigal.topology.internal.plan;

import java.io.IOException;
import java.util.Optional;
import org.madrigal.topology.Topology;

/** What each subnet of the monitor is as well. The API knows a plan only as a topology, which a sheet is not. */
public interface PlanKeeper {
    Optional<Plan> savedPlan();

    /** Stores a plan in place of the last, and blocks until it is on disk. */
    void savePlan(Plan plan) throws IOException;

    /** Matches any plan with the topology of a sweep, and changes nothing. */
    PlanMatch match(Plan plan, Topology fabric);
}
