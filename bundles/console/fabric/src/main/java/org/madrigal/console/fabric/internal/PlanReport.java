package org.madrigal.console.fabric.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.internal.plan.Plan;
import org.madrigal.topology.internal.plan.PlanMatch;
import org.madrigal.wire.Guid;

/** What {@code fabric:plan} says, as its JSON has it. */
record PlanReport(
        boolean saved,
        int nodes,
        int links,
        List<FindingJson> differences,
        @Nullable String covers,
        List<Replaced> replaced,
        int unseenLinks,
        int unplannedLinks) {
    static final PlanReport NONE = new PlanReport(false, 0, 0, List.of(), null, List.of(), 0, 0);

    private static final int MAX_LINES = 20;

    /** A node that stands for a planned one. {@code plannedGuid} is null where only the name is another. */
    record Replaced(
            String plannedName, @Nullable Guid plannedGuid, String name, Guid node, int differences, int unseenLinks) {
        String line() {
            String cabling = differences > 0
                    ? "with " + MonitorCommand.count(differences, "cable") + " not as planned"
                    : unseenLinks > 0
                            ? "with " + MonitorCommand.count(unseenLinks, "cable") + " not seen"
                            : "cabled as planned";
            return "\"%s\": %s, %s (%snow \"%s\" %s)"
                    .formatted(
                            plannedName,
                            plannedGuid == null ? "named otherwise" : "replaced",
                            cabling,
                            plannedGuid == null ? "" : "was " + plannedGuid + ", ",
                            name,
                            node);
        }
    }

    static PlanReport of(Plan plan, PlanMatch match, List<FindingJson> differences) {
        List<Replaced> replaced = match.replacements().stream()
                .map(it -> new Replaced(
                        it.plannedName(),
                        it.plannedGuid().orElse(null),
                        it.node().name().strip(),
                        it.node().guid(),
                        it.differing(),
                        it.unseen()))
                .sorted(Comparator.comparing(it -> it.plannedGuid() == null))
                .toList();
        return new PlanReport(
                true,
                match.nodes(),
                match.cables().size(),
                differences,
                plan.coverage().toString(),
                replaced,
                match.unseen(),
                match.unplanned());
    }

    /** What stands above the table of differences. */
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add("The plan has " + nodes + " nodes and " + links + " links; "
                + MonitorCommand.count(differences.size(), "difference"));
        if (unseenLinks > 0) {
            lines.add("Not seen, since a node is silent or cut off: "
                    + MonitorCommand.count(unseenLinks, "planned cable"));
        }
        if (unplannedLinks > 0) {
            lines.add("It covers a part of the fabric, and says nothing of "
                    + MonitorCommand.count(unplannedLinks, "other cable"));
        }
        replaced.stream().limit(MAX_LINES).map(Replaced::line).forEach(lines::add);
        if (replaced.size() > MAX_LINES) {
            lines.add("--json lists " + (replaced.size() - MAX_LINES) + " more such nodes");
        }
        return lines;
    }
}
