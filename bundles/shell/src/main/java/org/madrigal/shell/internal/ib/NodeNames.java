package org.madrigal.shell.internal.ib;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.madrigal.shell.internal.CommandFailure;
import org.madrigal.topology.Node;
import org.madrigal.topology.Topology;

/** The ways in which people name a node. */
final class NodeNames {
    private static final int MAX_LISTED = 4;
    private static final Pattern NEEDS_QUOTES = Pattern.compile("^-|[^\\w.:/@+-]");
    // A managed NVIDIA switch calls itself MF0;host:model/U1.
    private static final Pattern MANAGED_SWITCH = Pattern.compile("MF\\d+;([^:]+):.*");

    private NodeNames() {}

    /** The name as one word that the console reads as it is, whatever the fabric put in it. */
    static String word(String name) {
        return NEEDS_QUOTES.matcher(name.strip()).replaceAll("_");
    }

    static List<String> words(Topology topology) {
        return topology.nodes().stream()
                .map(node -> node.name().isBlank() ? node.id() : word(node.name()))
                .distinct()
                .toList();
    }

    /** The first word of a name such as {@code gpu07 HCA-1}, or the host in a managed switch's. */
    static String host(Node node) {
        Matcher managed = MANAGED_SWITCH.matcher(node.name());
        return managed.matches() ? managed.group(1) : node.name().strip().split(" ", 2)[0];
    }

    /**
     * The node with this name or ID, or else with this word, description or host name.
     *
     * @throws CommandFailure if there are several
     */
    static Optional<Node> find(Topology topology, String text) {
        List<Function<Node, String>> looser = List.of(
                node -> word(node.name()), node -> node.description().text().strip(), NodeNames::host);
        List<Node> found = topology.find(text);
        for (Function<Node, String> naming : looser) {
            if (found.isEmpty()) {
                found = topology.nodes().stream()
                        .filter(node -> naming.apply(node).equals(text))
                        .toList();
            }
        }
        if (found.size() > 1) {
            throw new CommandFailure("'" + text + "' is ambiguous: it fits " + found.size() + " nodes, "
                    + found.stream()
                            .limit(MAX_LISTED)
                            .map(node -> node + " (LID " + node.mainPort().lid() + ")")
                            .collect(Collectors.joining(", "))
                    + (found.size() > MAX_LISTED ? " and more" : ""));
        }
        return found.stream().findFirst();
    }
}
