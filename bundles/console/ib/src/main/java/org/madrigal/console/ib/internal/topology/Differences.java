package org.madrigal.console.ib.internal.topology;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.smp.PortInfo;

/** Compares two topologies, node by node of the same GUID. */
record Differences(Topology before, Topology after, Set<Check> checks) {
    static final String BEFORE = "< ";
    static final String AFTER = "> ";

    enum Check {
        /** What each port leads to. With it, {@link #LID} and {@link #DESCRIPTION} apply to the far end too. */
        CABLE,
        STATE,
        /** Of a switch. */
        LID,
        PORT_LID,
        DESCRIPTION
    }

    /**
     * A node that came, went or changed.
     *
     * @param renamedOrMoved whether its description or, on a switch, its LID differs
     * @param ports the numbers of those that differ
     */
    record NodeChange(@Nullable Node before, @Nullable Node after, boolean renamedOrMoved, List<Integer> ports) {
        /** As it was, if it was there. */
        Node node() {
            return Objects.requireNonNull(before != null ? before : after);
        }

        /** The mark for the lines of a node that only one topology has. */
        String side() {
            return before == null ? AFTER : BEFORE;
        }

        /** Empty unless the number of ports changed. */
        List<String> sizeLines() {
            return before == null || after == null || before.portCount() == after.portCount()
                    ? List.of()
                    : List.of(BEFORE + "numports = " + before.portCount(), AFTER + "numports = " + after.portCount());
        }
    }

    /** The nodes that went or changed, and then those that came. */
    List<NodeChange> among(Predicate<Node> wanted) {
        Stream<NodeChange> earlier = before.nodes().stream().filter(wanted).flatMap(node -> compare(node).stream());
        Stream<NodeChange> added = after.nodes().stream()
                .filter(node -> wanted.test(node) && before.node(node.guid()).isEmpty())
                .map(node -> new NodeChange(null, node, false, List.of()));
        return Stream.concat(earlier, added).toList();
    }

    private Optional<NodeChange> compare(Node was) {
        Node now = after.node(was.guid()).orElse(null);
        if (now == null) {
            return Optional.of(new NodeChange(was, null, false, List.of()));
        }
        boolean heading = differs(
                        Check.DESCRIPTION, was, now, node -> node.description().raw())
                || (was.isSwitch()
                        && differs(Check.LID, was, now, node -> node.mainPort().lid()));
        boolean resized = was.portCount() != now.portCount();
        List<Integer> ports = was.ports().stream()
                .filter(port -> !resized && differ(port, now.port(port.number())))
                .map(Port::number)
                .toList();
        return heading || resized || !ports.isEmpty()
                ? Optional.of(new NodeChange(was, now, heading, ports))
                : Optional.empty();
    }

    private boolean differ(Port was, Port now) {
        if (differs(Check.STATE, was, now, port -> port.info().map(PortInfo::state))
                || differs(
                        Check.CABLE,
                        was,
                        now,
                        port -> port.peer().map(peer -> List.of(port.guid(), peer.guid(), peer.number())))) {
            return true;
        }
        if (!was.isLinked() || !now.isLinked()) {
            return false;
        }
        Port farWas = was.peer().orElseThrow();
        Port farNow = now.peer().orElseThrow();
        boolean farEndDiffers = differs(Check.LID, farWas, farNow, Port::lid)
                || differs(
                        Check.DESCRIPTION,
                        farWas,
                        farNow,
                        port -> port.node().description().raw());
        return differs(Check.PORT_LID, was, now, Port::lid) || (checks.contains(Check.CABLE) && farEndDiffers);
    }

    private <T> boolean differs(Check check, T was, T now, Function<T, ?> aspect) {
        return checks.contains(check) && !aspect.apply(was).equals(aspect.apply(now));
    }
}
