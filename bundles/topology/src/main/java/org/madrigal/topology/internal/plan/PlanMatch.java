package org.madrigal.topology.internal.plan;

import java.util.List;
import java.util.Optional;
import org.madrigal.topology.Node;
import org.madrigal.wire.Guid;

/**
 * How a plan fits a fabric, apart from the cables that differ: those are findings.
 *
 * @param cables each of the plan's once
 * @param unseen how many planned cables could not be seen
 * @param unplanned how many of the fabric's cables the plan says nothing of
 * @param ambiguities the names and ports that have no one meaning in this fabric, each starting with its row
 */
public record PlanMatch(
        int nodes,
        List<Cable> cables,
        List<Replacement> replacements,
        int unseen,
        int unplanned,
        boolean hasEverySwitch,
        boolean hasEveryNode,
        List<String> ambiguities) {
    /** A sheet that has every node is of those nodes, and a dump that has every switch is of the whole fabric. */
    public Coverage widen(Coverage ofItsForm) {
        if (ofItsForm == Coverage.CABLES) {
            return hasEveryNode ? Coverage.NODES : Coverage.CABLES;
        }
        return hasEverySwitch ? Coverage.FABRIC : ofItsForm;
    }

    /**
     * A node that is in a planned one's place, under another GUID or name.
     *
     * @param plannedGuid present if the GUID is another
     * @param differing how many of its planned cables differ
     */
    public record Replacement(String plannedName, Optional<Guid> plannedGuid, Node node, int differing, int unseen) {}
}
