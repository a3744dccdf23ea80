package org.madrigal.client.routes.internal.analysis;

import java.util.List;
import java.util.Optional;
import org.madrigal.topology.Port;

/**
 * What the tables do with the paths between adapters. Every count is of ordered pairs of adapter ports.
 *
 * @param breaks the most pairs first
 * @param unevenLinks the worst first
 */
public record RouteReport(
        long paths,
        List<Break> breaks,
        long longPaths,
        Optional<Detour> longest,
        List<LinkLoad> unevenLinks,
        List<List<Dependency>> creditLoops,
        int multicastGroups,
        List<MulticastFault> multicastFaults) {

    public long missingPaths() {
        return breaks.stream()
                .filter(at -> !at.cause().isUnknown())
                .mapToLong(Break::paths)
                .sum();
    }

    public long unknownPaths() {
        return breaks.stream()
                .filter(at -> at.cause().isUnknown())
                .mapToLong(Break::paths)
                .sum();
    }

    /** Why paths end. */
    public enum Cause {
        UNUSABLE_PORT("it has no LID, or its link is not active"),
        NO_ENTRY("its table has no port for the LID"),
        DEAD_LINK("its table names a port whose link is not active"),
        WRONG_PORT("its table leads to another node"),
        FORWARDING_LOOP("the tables lead in a circle"),
        UNREAD("its table could not be read, so they are unknown"),
        UNANSWERED("its table leads to a node that does not answer, so they are unknown");

        private final String why;

        Cause(String why) {
            this.why = why;
        }

        /** Whether the paths were lost from sight, and so may well arrive. */
        public boolean isUnknown() {
            return this == UNREAD || this == UNANSWERED;
        }

        /** Of the node where they end. */
        public String why() {
            return why;
        }
    }

    /** The paths that end at one node for one cause. {@code at} is the port that the example is sent out of, or else the node's own. */
    public record Break(Cause cause, Port at, long paths, Optional<Route> example) {}

    /** A path of more links between switches than the shortest. */
    public record Detour(Route route, int hops, int shortest) {}

    /** How many destinations leave by a port, and how many would if its switch spread them evenly over its shortest ways. */
    public record LinkLoad(Port exit, int destinations, double evenShare) {}

    /** One step of a credit loop: the route leaves by this port, and then by that of the next step. */
    public record Dependency(Port exit, Route route) {}

    public record MulticastFault(int lid, String problem) {}
}
