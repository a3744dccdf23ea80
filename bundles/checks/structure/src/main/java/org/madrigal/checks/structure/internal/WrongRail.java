package org.madrigal.checks.structure.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.checks.structure.internal.shape.Host;
import org.madrigal.checks.structure.internal.shape.Tree;
import org.madrigal.checks.structure.internal.shape.Votes;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.internal.names.NodeNames;
import org.osgi.service.component.annotations.Component;

/** Where each leaf serves one adapter of its hosts, an adapter on the leaf of another. */
@Component
public final class WrongRail implements Check {
    /** With fewer, the fabric is not built in rails. */
    private static final double LEAST_SHARE_ON_RAILS = 0.7;

    @Override
    public Rule rule() {
        return new Rule(
                "wrong-rail",
                Finding.Severity.WARNING,
                "Move the cable to the leaf of its rail. Until then that adapter's collectives cross the spines.");
    }

    @Override
    public void run(Inspection sweep) {

        sweep.holdsUntilDiscovery();
        Host.groups(sweep.topology())
                .forEach(like -> like.stream()
                        .filter(host -> host.adapters().size() > 1)
                        .collect(Collectors.groupingBy(Host::naming))
                        .values()
                        .forEach(hosts -> judge(hosts, sweep)));
    }

    private static void judge(List<Host> hosts, Inspection sweep) {
        Map<Node, List<Port>> byLeaf =
                hosts.stream().flatMap(host -> host.adapters().stream()).collect(Collectors.groupingBy(Tree::across));
        Map<Node, Votes.Usual<String>> rails = new HashMap<>();
        byLeaf.forEach((leaf, adapters) -> Votes.usual(adapters.stream().map(Host::slot))
                .filter(most -> most.count() > 1 && 2 * most.count() > adapters.size())
                .ifPresent(most -> rails.put(leaf, most)));
        long onRails = rails.values().stream().mapToLong(Votes.Usual::count).sum();
        if (onRails
                < LEAST_SHARE_ON_RAILS
                        * byLeaf.values().stream().mapToInt(List::size).sum()) {
            return;
        }
        rails.forEach((leaf, rail) -> byLeaf.getOrDefault(leaf, List.of()).stream()
                .filter(adapter -> Tree.isReached(leaf) && !Host.slot(adapter).equals(rail.value()))
                .forEach(adapter -> sweep.reportLink(
                        adapter,
                        Host.slot(adapter) + " is on the leaf of " + rail.value()
                                + rightLeaf(adapter, hosts)
                                        .map(right -> ": move it to " + NodeNames.shortName(right.name()))
                                        .orElse(""))));
    }

    /** Where the other hosts of its leaf have that adapter. */
    private static Optional<Node> rightLeaf(Port adapter, List<Host> hosts) {
        Stream<Node> theirs = hosts.stream()
                .filter(host -> host.leaves().contains(Tree.across(adapter)))
                .flatMap(host -> host.adapters().stream())
                .filter(other -> Host.slot(other).equals(Host.slot(adapter)))
                .map(Tree::across)
                .filter(leaf -> leaf != Tree.across(adapter));
        return Votes.usual(theirs, Comparator.comparing(Node::guid)).map(Votes.Usual::value);
    }
}
