package org.madrigal.checks.structure.internal.shape;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;

/** An uplink of a switch that has enough of them, but spreads them less evenly than it could and than its siblings do. */
public record MisplacedUplink(Port port, long linksThere, Node belongsAt, long linksWhereItBelongs) {
    /** The one whose move would help most. */
    public static Optional<MisplacedUplink> of(UplinkShortage switchAndSiblings, Tree tree) {
        Map<Node, Long> own = spread(switchAndSiblings.uplinks());
        Optional<Node> starved = switchAndSiblings.missing().stream()
                .filter(own::containsKey)
                .min(Comparator.comparing(upper -> own.getOrDefault(upper, 0L)));
        if (switchAndSiblings.shortBy() > 0 || starved.isEmpty()) {
            return Optional.empty();
        }
        long most = Collections.max(own.values());
        long fewest = own.getOrDefault(starved.get(), 0L);
        long usualGap = Votes.<Long>usual(
                        switchAndSiblings.siblings().stream().map(other -> gap(spread(tree.uplinks(other)))))
                .orElseThrow()
                .value();
        if (most - fewest <= Math.max(1, usualGap)) {
            return Optional.empty();
        }
        return switchAndSiblings.uplinks().stream()
                .filter(link -> own.getOrDefault(Tree.across(link), 0L) == most)
                .max(Comparator.comparingLong(link -> switchAndSiblings.siblingsUsing(link.number(), starved)))
                .map(link -> new MisplacedUplink(link, most, starved.get(), fewest));
    }

    private static Map<Node, Long> spread(List<Port> uplinks) {
        return uplinks.stream().collect(Collectors.groupingBy(Tree::across, Collectors.counting()));
    }

    private static long gap(Map<Node, Long> spread) {
        return Collections.max(spread.values()) - Collections.min(spread.values());
    }
}
