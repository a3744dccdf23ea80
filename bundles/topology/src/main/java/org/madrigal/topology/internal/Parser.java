package org.madrigal.topology.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeType;

/** Turns lines into records. Whether the records agree with each other is for the assembler to find. */
public final class Parser {

    private static final int MAX_PORT = 255;

    /** Each looks at every link. */
    private static final int MAX_COMMANDS = 4096;

    private final Source source;
    private final Settings settings = new Settings();
    private final Map<String, NodeRecord> nodes = new LinkedHashMap<>();
    private final PortsReport report = new PortsReport();
    private @Nullable NodeRecord current;
    private @Nullable Origin origin;
    private int ports;
    private int commands;
    private int line;

    public Parser(Source source) {
        this.source = source;
    }

    public void parse(int number, String text) throws IOException {
        line = number;

        try {
            parse(Syntax.clean(source.whole(line, text)));
        } catch (IllegalArgumentException e) {
            throw source.error(line, String.valueOf(e.getMessage()));
        }
    }

    /** By identifier, in the order of the file. Ask after the last line. */
    public Map<String, NodeRecord> nodes() {
        report.addTo(nodes, this::description);
        return nodes;
    }

    public @Nullable Origin origin() {
        return origin;
    }

    private void parse(String text) {
        if (text.isEmpty() || text.startsWith("#")) {
            comment(text);
        } else if (Syntax.PORT_START.matcher(text).matches()) {
            port(match(Syntax.PORT, text));
        } else if (Syntax.SETTING_START.matcher(text).matches()) {
            settings.apply(match(Syntax.SETTING, text));
        } else if (Syntax.NODE_START.matcher(text).matches()) {
            node(match(Syntax.NODE, text));
        } else if (Syntax.REPORTED_PORT_START.matcher(text).matches()) {
            report.add(line, match(Syntax.REPORTED_PORT, text));
        } else if (Syntax.COMMAND_START.matcher(text).matches()) {
            command(text);
        } else if (Syntax.UNSUPPORTED.matcher(text).matches()) {
            throw new IllegalArgumentException(
                    "ibsim's includes, modules and aliases are not supported: give the output of ibnetdiscover instead");
        } else if (!Syntax.GROUP_HEADING.matcher(text).matches()) {
            source.warn(line, "skipped " + Source.excerpt(text) + ", which is no part of a topology");
        }
    }

    private void command(String text) {
        Matcher command = Syntax.COMMAND.matcher(text);
        if (!command.matches()) {
            source.warn(
                    line,
                    "skipped " + Source.excerpt(text)
                            + ": of ibsim's commands only Baselid and Unlink are carried out");
        } else if (++commands > MAX_COMMANDS) {
            throw new IllegalArgumentException("a file has at most " + MAX_COMMANDS + " commands");
        } else {
            IbsimCommands.apply(command, nodes);
        }
    }

    private void comment(String text) {
        Matcher found = Syntax.ORIGIN.matcher(text);
        if (found.matches()) {
            origin = new Origin(line, Guid.parse(found.group("node")), Guid.parse(found.group("port")));
        }
    }

    private void node(Matcher head) {
        String id = head.group("id");
        NodeRecord earlier = nodes.get(id);
        if (earlier != null) {
            throw new IllegalArgumentException(id + " is already described in line " + earlier.line());
        }
        NodeType type = switch (head.group("type").toLowerCase(Locale.ROOT)) {
            case "switch" -> NodeType.SWITCH;
            case "rt" -> NodeType.ROUTER;
            default -> NodeType.CA;
        };
        int count = Numbers.parse("the number of ports", head.group("ports"), 1, MAX_PORT);
        ports += count;
        TopologyLimits.require(nodes.size() + 1, ports);
        Matcher note = match(Syntax.NODE_NOTE, Objects.requireNonNullElse(head.group("note"), ""));
        current = new NodeRecord(
                line,
                id,
                settings.identify(type, count, id),
                settings.takePortGuid(),
                Syntax.DUMPED_ID.matcher(id).matches(),
                description(name(note, id)),
                "enhanced".equalsIgnoreCase(note.group("kind")),
                Numbers.lid(note.group("lid")),
                Numbers.lmc(note.group("lmc")),
                new TreeMap<>());
        nodes.put(id, current);
    }

    private static String name(Matcher note, String id) {
        String bare = note.group("bare");
        return bare == null ? note.group("name") : bare.isEmpty() ? id : bare;
    }

    private NodeDescription description(String name) {
        String readable = name.replace('\uFFFD', '?');
        if (!readable.equals(name)) {
            source.warn(line, "the name is not in UTF-8, and is read as " + Source.excerpt(readable));
        }
        var characters = CharBuffer.wrap(readable);
        var bytes = ByteBuffer.allocate(NodeDescription.MAX_BYTES);
        if (UTF_8.newEncoder().encode(characters, bytes, true).isOverflow()) {
            source.warn(line, "the name is cut to the " + NodeDescription.MAX_BYTES + " bytes that a node can hold");
        }
        return NodeDescription.of(Payload.wrap(bytes.array()));
    }

    private void port(Matcher head) {
        if (current == null) {
            throw new IllegalArgumentException(
                    "a port comes before the first Switch, Ca or Rt: is the start of the file missing?");
        }
        Matcher note = match(Syntax.PORT_NOTE, Objects.requireNonNullElse(head.group("note"), ""));
        int number = Numbers.parse(
                "a port of " + current.id(),
                head.group("port"),
                1,
                current.identity().ports());
        int peerNumber =
                Numbers.parse("the peer's port", Objects.requireNonNullElse(head.group("peerPort"), "1"), 1, MAX_PORT);
        var port = new PortRecord(
                line,
                new PortRecord.End(number, Numbers.guid(head.group("guid")), Numbers.lid(note.group("lid"))),
                Numbers.lmc(note.group("lmc")),
                head.group("peer"),
                new PortRecord.End(
                        peerNumber, Numbers.guid(head.group("peerGuid")), Numbers.lid(note.group("peerLid"))),
                rate(head, note));
        PortRecord earlier = current.ports().putIfAbsent(number, port);
        if (earlier != null && !earlier.saysTheSameAs(port)) {
            throw new IllegalArgumentException(
                    "port " + number + " of " + current.id() + " is already described in line " + earlier.line());
        }
    }

    private Rate rate(Matcher head, Matcher note) {
        String speed = note.group("speed");
        Rate rate = speed == null ? settings.rate() : Rate.observed(note.group("lanes"), speed);
        Matcher option = Syntax.OPTION.matcher(head.group("options") + " " + note.group("options"));
        while (option.find()) {
            rate = rate.with(option.group(1).charAt(0), option.group(2));
        }
        return rate;
    }

    private static Matcher match(Pattern form, String text) {
        Matcher matcher = form.matcher(text);
        if (!matcher.matches()) {
            throw new IllegalArgumentException(
                    "cannot read " + Source.excerpt(text) + ": is the line mistyped, wrapped or cut off?");
        }
        return matcher;
    }

    /** The "Initiated from" line. */
    public record Origin(int line, Guid node, Guid port) {}
}
