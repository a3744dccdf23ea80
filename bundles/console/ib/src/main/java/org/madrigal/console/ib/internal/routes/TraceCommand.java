package org.madrigal.console.ib.internal.routes;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.client.routes.internal.BrokenPathException;
import org.madrigal.client.routes.internal.SwitchTable;
import org.madrigal.client.routes.internal.Tracer;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.ib.internal.stock.NodeJson;
import org.madrigal.console.ib.internal.stock.RemoteNode;
import org.madrigal.console.ib.internal.stock.Target;
import org.madrigal.console.internal.text.Failures;
import org.madrigal.console.internal.text.Text;
import org.madrigal.topology.internal.lists.ListFile;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Printable;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "ib:ibtracert", description = "Show the path that packets take from one port to another.")
public final class TraceCommand extends IbCommand {
    @Parameters(
            arity = "0..2",
            paramLabel = ADDRESS,
            description = "The source and the destination: LIDs, names, routes with -D, or port GUIDs with -G.")
    private List<String> ends = new ArrayList<>();

    @Option(
            names = {"-n", "--no_info"},
            description = "Show only GUIDs and ports.")
    private boolean brief;

    @Option(
            names = {"-m", "--mlid"},
            paramLabel = "<mlid>",
            description = "Follow the tree of this multicast LID.")
    private @Nullable Lid group;

    @Option(names = "--ports-file", paramLabel = "<file>", description = "Trace each line's source and destination.")
    private @Nullable Path pairFile;

    @Option(
            names = {"-f", "--force"},
            description = "Accepted for scripts: a path is always shown as far as it goes.")
    boolean force;

    /** @param exit the port that the node before was left by; 0 for the first */
    record Hop(int exit, String type, Guid guid, Guid portGuid, int port, int firstLid, int lastLid, String name) {
        static Hop of(Tracer.Stop stop) {
            return new Hop(
                    stop.exit(),
                    NodeJson.typeOf(stop.node().nodeType()),
                    stop.guid(),
                    stop.node().get(NodeInfo.PORT_GUID),
                    stop.entry(),
                    stop.firstLid(),
                    stop.lastLid(),
                    stop.name());
        }

        String label() {
            return "lid " + firstLid + "-" + lastLid + " \"" + name + "\"";
        }
    }

    /** @param problem why the hops end before the destination, or null */
    record Trace(List<Hop> hops, @Nullable String problem) {}

    @Override
    protected void run() throws IOException, InterruptedException {
        if (group != null && (group.value() < SwitchTable.FIRST_MULTICAST || group.isPermissive())) {
            throw new CommandFailure("a multicast LID is from 0xc000 to 0xfffe");
        }
        List<List<String>> pairs = pairs();
        List<Trace> traces = new ArrayList<>();
        for (List<String> pair : pairs) {
            Trace trace = trace(pair.get(0), pair.get(1));
            traces.add(trace);
            printText(text(trace));
            if (trace.problem() != null) {
                warn("ib:ibtracert: " + (pairFile == null ? "" : String.join(" to ", pair) + ": ") + trace.problem());
                exitStatus(1);
            }
        }
        report(
                traces,
                () -> out().print(
                                pairFile == null
                                        ? ""
                                        : pairs.size() + " lid/guid pairs processed from "
                                                + Printable.of(pairFile.toString()) + "\n"));
    }

    private List<List<String>> pairs() throws IOException {
        if (pairFile == null ? ends.size() != 2 : !ends.isEmpty()) {
            throw new CommandFailure("give a source and a destination, or else --ports-file");
        }
        if (pairFile == null) {
            return List.of(ends);
        }
        List<List<String>> pairs = new ArrayList<>();
        ListFile.read(pairFile, this::warn, IOException::new, (entry, warn) -> {
            List<String> words = List.of(entry.split("\\s+#", 2)[0].split("\\s+"));
            if (words.size() != 2) {
                throw new IllegalArgumentException("expected a source and a destination with a space between them");
            }
            pairs.add(words);
        });
        return pairs;
    }

    private Trace trace(String source, String destination) throws IOException, InterruptedException {
        List<Hop> hops = new ArrayList<>();
        try {
            Target end = target(destination);
            Lid to = end.destination() instanceof Lid lid
                    ? lid
                    : reachable(new RemoteNode(this, end).get(PortInfo.TYPE, 0).get(PortInfo.LID));
            Tracer.Stop from = tracer().locate(target(source).destination());
            hops.add(Hop.of(from));
            if (group == null) {
                tracer().follow(from, to, stop -> hops.add(Hop.of(stop)));
            } else {
                tracer().followTree(from, group, to).forEach(stop -> hops.add(Hop.of(stop)));
            }
            return new Trace(hops, null);
        } catch (BrokenPathException | CommandFailure | MadException | IllegalArgumentException e) {
            return new Trace(hops, Failures.describe(e));
        }
    }

    private String text(Trace trace) {
        List<Hop> hops = trace.hops();
        if (hops.isEmpty()) {
            return "";
        }
        return "From " + end(hops.get(0)) + "\n"
                + hops.stream()
                        .skip(1)
                        .map(hop -> "[" + hop.exit() + "] -> " + passed(hop) + "\n")
                        .collect(Collectors.joining())
                + (trace.problem() == null ? "To " + end(hops.get(hops.size() - 1)) + "\n" : "");
    }

    private String end(Hop hop) {
        if (group != null) {
            return Text.format("%s 0x%x port %d %s", hop.type(), hop.guid().value(), hop.port(), hop.label());
        }
        int port = hop.type().equals("switch") ? 0 : hop.port();
        return brief
                ? Text.format("{%s}[%d]", hop.guid(), port)
                : Text.format("%s {%s} portnum %d %s", hop.type(), hop.guid(), port, hop.label());
    }

    private String passed(Hop hop) {
        if (group != null) {
            return brief
                    ? Text.format("%s {%s}[%d]", hop.type(), hop.guid(), hop.port())
                    : Text.format(
                            "%s 0x%x[%d] lid %d \"%s\"",
                            hop.type(), hop.guid().value(), hop.port(), hop.firstLid(), hop.name());
        }
        return brief
                ? Text.format("{%s}[%d]", hop.portGuid(), hop.port())
                : Text.format("%s port {%s}[%d] %s", hop.type(), hop.portGuid(), hop.port(), hop.label());
    }
}
