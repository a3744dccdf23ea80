package org.madrigal.console.ib.internal.topology;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.ib.internal.stock.NodeJson;
import org.madrigal.topology.Node;
import org.madrigal.wire.Guid;

/** The JSON form of a changed node. {@code before} is null for one that came, and {@code after} for one that went. */
record DifferenceJson(
        Guid guid, @Nullable NodeJson before, @Nullable NodeJson after) {
    static List<DifferenceJson> of(List<Differences.NodeChange> changes) {
        return changes.stream()
                .map(change -> new DifferenceJson(
                        change.node().guid(), side(change, change.before()), side(change, change.after())))
                .toList();
    }

    private static @Nullable NodeJson side(Differences.NodeChange change, @Nullable Node node) {
        boolean whole = change.before() == null || change.after() == null;
        return node == null
                ? null
                : NodeJson.of(
                        node,
                        node.ports().stream()
                                .filter(port ->
                                        whole ? port.isKnown() : change.ports().contains(port.number()))
                                .toList());
    }
}
