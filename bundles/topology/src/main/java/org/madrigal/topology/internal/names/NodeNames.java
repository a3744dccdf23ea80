package org.madrigal.topology.internal.names;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;

/** The one rule for what a typed name means. A refusal is an {@link IllegalArgumentException} that helps to retype it. */
public final class NodeNames {
    private static final int MAX_LISTED = 4;
    private static final String LID = "\\d{1,5}|0[xX]\\p{XDigit}{1,4}";
    private static final LevenshteinDistance NEAR_MISS = new LevenshteinDistance(2);
    private static final Pattern NEEDS_QUOTES = Pattern.compile("^-|[^\\w.:/@+-]");

    /** A managed NVIDIA switch calls itself MF0;host:model/U1. */
    private static final Pattern MANAGED_SWITCH = Pattern.compile("MF\\d+;([^:]+):.*");

    /** Nothing that a scheduler would read as a list, a range or a comment. */
    private static final Pattern HOST_NAME = Pattern.compile("[A-Za-z0-9][\\w.-]*");

    private static final Pattern FACTORY_NAME = Pattern.compile(
            "(?i).*(Mellanox Technologies|NVIDIA Corporation).*|(MT\\d+ )?ConnectX.*|(QLogic|Intel|Voltaire|Cornelis) .*");

    /** What a host that has no name yet calls its adapters. */
    private static final Pattern UNNAMED =
            Pattern.compile("(?i)(localhost(\\.localdomain)?|HCA-\\d+|(mlx\\d|hfi1)_\\d+|qib\\d+)( .*)?");

    /** What else a node answers to, in the order in which it is tried. */
    private static final List<Function<Node, String>> ALIASES = List.of(
            node -> word(node.name()),
            node -> node.description().text().strip(),
            node -> word(node.description().text()),
            NodeNames::host,
            node -> host(node.description().text()));

    private NodeNames() {}

    /** The name as one word that the console reads as it is, whatever the fabric put in it. */
    public static String word(String name) {
        return NEEDS_QUOTES.matcher(name.strip()).replaceAll("_");
    }

    /** The first word of a name such as {@code gpu07 HCA-1}, or the host in a managed switch's. */
    public static String host(Node node) {
        return host(node.name());
    }

    /** The name without what a managed switch adds to it, unless that tells a part of a director switch. */
    public static String shortName(String name) {
        return (MANAGED_SWITCH.matcher(name).matches() && name.matches("[^/]*/U1") ? host(name) : name).strip();
    }

    /** The host that an adapter is named for. Empty for a factory's name, and for one that starts with no plain host name. */
    public static Optional<String> hostName(Node adapter) {
        return Optional.of(host(adapter))
                .filter(host -> isPlain(host) && !hasFactoryName(adapter) && !isOfUnnamedHost(adapter));
    }

    public static boolean hasFactoryName(Node node) {
        return FACTORY_NAME.matcher(node.name().strip()).matches();
    }

    public static boolean isOfUnnamedHost(Node adapter) {
        return UNNAMED.matcher(adapter.name().strip()).matches();
    }

    /** Whether a name is a factory's, or that of a host with no name yet, and so tells no node from another. */
    public static boolean isUnnamed(String name) {
        return FACTORY_NAME.matcher(name.strip()).matches()
                || UNNAMED.matcher(name.strip()).matches();
    }

    /** Whether a name is that of the SHARP engine inside a switch. */
    public static boolean isAggregationNode(String name) {
        return name.strip().equalsIgnoreCase("Mellanox Technologies Aggregation Node");
    }

    public static boolean isPlain(String name) {
        return HOST_NAME.matcher(name).matches();
    }

    private static String host(String name) {
        Matcher managed = MANAGED_SWITCH.matcher(name);
        return managed.matches() ? managed.group(1) : name.strip().split(" ", 2)[0];
    }

    /** Whether a text is the name, the name as one word, or its host, in any letter case. */
    public static boolean isCalled(String name, String text) {
        return Stream.of(name, word(name), host(name)).anyMatch(text::equalsIgnoreCase);
    }

    /** The nodes with this name, ID or GUID, or else with this alias. Letter case counts only where it tells nodes apart. */
    public static List<Node> find(Topology topology, String text) {
        List<Node> found = topology.find(text);
        for (Predicate<String> fits : List.<Predicate<String>>of(text::equals, text::equalsIgnoreCase)) {
            for (Function<Node, String> alias : ALIASES) {
                if (found.isEmpty()) {
                    found = topology.nodes().stream()
                            .filter(node -> fits.test(alias.apply(node)))
                            .toList();
                }
            }
        }
        return found;
    }

    /** At least one node. A number is a LID and a list a directed route, unless it is a name, so the topology must have the LIDs that are in use. */
    public static List<Node> meant(Topology topology, String text) {
        List<Node> found = find(topology, text);
        if (found.isEmpty() && text.matches("0(,\\d+)*")) {
            return List.of(atEndOf(DirectedRoute.parse(text), topology));
        }
        if (found.isEmpty() && text.matches(LID)) {
            Lid lid = Lid.parse(text);
            return List.of(topology.port(lid)
                    .map(Port::node)
                    .orElseThrow(() -> new IllegalArgumentException("no node has LID " + lid)));
        }
        return requireSome(found, topology, text);
    }

    /** Whether the text is the GUID or a LID of this end port. */
    public static boolean isAddressOf(Port port, String text) {
        if (text.matches(LID)) {
            return Lid.parse(text).value() >> port.lmc() == port.lid().value() >> port.lmc();
        }
        return text.matches("0[xX]\\p{XDigit}{1,16}|\\p{XDigit}{16}")
                && Guid.parse(text).equals(port.guid());
    }

    /** The one node with this name, ID, GUID or alias. */
    public static Node one(Topology topology, String text) {
        return only(all(topology, text), text);
    }

    /** At least one node with this name, ID, GUID or alias. */
    public static List<Node> all(Topology topology, String text) {
        return requireSome(find(topology, text), topology, text);
    }

    /** The one node of those that were found for a text. */
    public static Node only(List<Node> found, String text) {
        if (found.size() > 1) {
            throw new IllegalArgumentException("'" + text + "' is ambiguous: it fits " + found.size() + " nodes, "
                    + listed(found.stream().map(Node::toString).toList()));
        }
        return found.get(0);
    }

    /** The end of a refusal: the names that the text nearly is, or is a part of. Empty if there are none. */
    public static String suggestions(Topology topology, String text) {
        return suggestions(topology.nodes().stream().map(Node::name), text);
    }

    /** The same among names that are in no topology. */
    public static String suggestions(Stream<String> known, String text) {
        String typed = text.toLowerCase(Locale.ROOT);
        Map<Integer, List<String>> byDistance = known.map(name -> word(host(name)))
                .distinct()
                .sorted()
                .collect(Collectors.groupingBy(name -> distance(typed, name.toLowerCase(Locale.ROOT))));
        return byDistance.entrySet().stream()
                .filter(names -> names.getKey() >= 0)
                .min(Map.Entry.comparingByKey())
                .map(nearest -> "; similar names are " + listed(nearest.getValue()))
                .orElse("");
    }

    private static Node atEndOf(DirectedRoute route, Topology topology) {
        Node node = topology.origin().node();
        for (int hop = 1; hop <= route.hops(); hop++) {
            int exit = route.port(hop);
            if ((hop > 1 && !node.isSwitch())
                    || !node.hasPort(exit)
                    || !node.port(exit).isLinked()) {
                throw new IllegalArgumentException(
                        "the route " + route + " ends at " + node + ", where port " + exit + " leads no further");
            }
            node = node.port(exit).peer().orElseThrow().node();
        }
        return node;
    }

    private static List<Node> requireSome(List<Node> found, Topology topology, String text) {
        if (found.isEmpty()) {
            throw new IllegalArgumentException(
                    "the fabric has no node with the name or GUID '" + text + "'" + suggestions(topology, text));
        }
        return found;
    }

    /** Negative for a name that is not near. */
    private static int distance(String typed, String name) {
        return name.contains(typed) ? 0 : NEAR_MISS.apply(typed, name);
    }

    private static String listed(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(names.size(), MAX_LISTED)))
                + (names.size() > MAX_LISTED ? " and more" : "");
    }
}
