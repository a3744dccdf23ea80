package org.madrigal.topology;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.madrigal.topology.internal.lists.ListFile;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Printable;

/**
 * Names for nodes that cannot name themselves, from the file that OpenSM and infiniband-diags read: lines of a node
 * GUID and a name, such as {@code 0x0002c903007b78b0 "leaf 1"}. Immutable.
 */
public final class NodeNameMap {
    public static final NodeNameMap EMPTY = new NodeNameMap(Map.of());

    private static final int MAX_NAME_LENGTH = 255;
    // As in the stock reader, a quote or a # ends the name, even a # inside quotes.
    private static final Pattern ENTRY = Pattern.compile("\"?([\\w:]++)\"?[\\s,;]++\"*+([^\"#]*+).*", Pattern.DOTALL);

    private final Map<Guid, String> names;

    private NodeNameMap(Map<Guid, String> names) {
        this.names = names;
    }

    /**
     * A line that cannot be used is skipped with a warning, and so is a further name for a GUID.
     *
     * @throws IOException if the file cannot be read or is too long
     */
    public static NodeNameMap read(Path file, Consumer<String> warnings) throws IOException {
        Map<Guid, String> names = new HashMap<>();
        ListFile.read(file, warnings, TopologyFormatException::new, (entry, warn) -> {
            try {
                add(names, entry, warn);
            } catch (IllegalArgumentException e) {
                warn.accept(e.getMessage() + "; the line is skipped");
            }
        });
        return new NodeNameMap(names);
    }

    /** The name is as safe to print as {@link Node#name}. */
    public Optional<String> name(Guid nodeGuid) {
        return Optional.ofNullable(names.get(nodeGuid));
    }

    /** The same fabric, whose nodes have these names and keep their descriptions. */
    public Topology applyTo(Topology topology) {
        if (names.isEmpty()) {
            return topology;
        }
        TopologyBuilder copy = Topology.builder();
        List<Node> twins = new ArrayList<>();
        for (Node node : topology.nodes()) {
            Node twin = copy.add(node.info());
            twin.description = node.description;
            twin.name = names.getOrDefault(node.guid(), node.name);
            twin.switchInfo = node.switchInfo;
            twins.add(twin);
        }
        UnaryOperator<Port> twinOf = port -> twins.get(port.node().index()).port(port.number());
        for (Node node : topology.nodes()) {
            node.endPorts().forEach(port -> twinOf.apply(port).copyFrom(port));
            for (Port port : node.ports()) {
                twinOf.apply(port).copyFrom(port);
                port.peer().ifPresent(peer -> copy.link(twinOf.apply(port), twinOf.apply(peer)));
            }
        }
        return copy.origin(twinOf.apply(topology.origin())).build();
    }

    private static void add(Map<Guid, String> names, String entry, Consumer<String> warn) {
        Matcher parts = ENTRY.matcher(entry);
        if (!parts.matches() || parts.group(2).isBlank()) {
            throw new IllegalArgumentException("expected a GUID and a name, such as 0x0002c903007b78b0 \"leaf 1\"");
        }
        Guid guid = guid(parts.group(1));
        String name = Printable.of(parts.group(2)).strip();
        if (name.length() > MAX_NAME_LENGTH) {
            throw new IllegalArgumentException("a name has at most " + MAX_NAME_LENGTH + " characters");
        }
        if (name.indexOf('\ufffd') >= 0) {
            warn.accept("the name is not UTF-8, so some of its letters are lost");
        }
        String earlier = names.putIfAbsent(guid, name);
        if (earlier != null && !earlier.equals(name)) {
            throw new IllegalArgumentException(guid + " is already called \"" + earlier + "\"");
        }
    }

    /** The stock reader takes digits with no 0x as decimal, while most programs print 16 hexadecimal ones. */
    private static Guid guid(String text) {
        if (!text.matches("[1-9]\\d{0,19}")) {
            return Guid.parse(text);
        }
        if (text.length() == 16) {
            throw new IllegalArgumentException(text + " could be decimal or hexadecimal: write it with 0x");
        }
        return Guid.of(Long.parseUnsignedLong(text));
    }
}
