package org.madrigal.console.ib.internal.topology;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.stock.LinkText;
import org.madrigal.console.ib.internal.stock.LinksCommand;
import org.madrigal.console.ib.internal.stock.NodeJson;
import org.madrigal.console.internal.text.Text;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "ib:iblinkinfo", description = "Show the state, rate and far end of every port.")
public final class LinkInfoCommand extends LinksCommand {
    @Option(
            names = {"-d", "--down"},
            description = "Only ports that are down.")
    private boolean downOnly;

    @Option(
            names = {"-l", "--line"},
            description = "Name both ends on each line.")
    private boolean oneLine;

    @Option(
            names = {"-p", "--additional"},
            description = "Add the head-of-queue life and the VL stall count.")
    private boolean settings;

    @Option(
            names = {"-a", "--all"},
            description = "With -G or -D, the nodes around that one too.")
    private boolean around;

    @Option(
            names = {"-n", "--hops"},
            paramLabel = "<hops>",
            description = "How far -a reaches: 1 unless given. By itself, how far from the local port.")
    private int hops;

    @Option(names = "--switches-only", description = "Only switches.")
    private boolean switchesOnly;

    @Option(names = "--cas-only", description = "Only channel adapters.")
    private boolean adaptersOnly;

    @Option(names = "--diff", paramLabel = "<file>", description = "Show what differs from this cache.")
    private @Nullable Path earlier;

    @Option(
            names = "--diffcheck",
            split = ",",
            paramLabel = "<key>",
            description = "What to compare: port, state, lid, nodedesc. By default the first two.")
    private Set<Key> keys = EnumSet.of(Key.PORT, Key.STATE);

    @Option(
            names = "--filterdownports",
            paramLabel = "<file>",
            description = "Leave out ports that were already down in this cache.")
    private @Nullable Path baselineFile;

    private @Nullable Topology baseline;

    enum Key {
        PORT(Differences.Check.CABLE),
        STATE(Differences.Check.STATE),
        LID(Differences.Check.LID),
        NODEDESC(Differences.Check.DESCRIPTION);

        final Differences.Check check;

        Key(Differences.Check check) {
            this.check = check;
        }
    }

    @Option(names = "--switch", paramLabel = ADDRESS, description = "The same as -G.")
    void choose(String node) {
        chosen = node;
    }

    @Override
    protected void run() throws IOException, InterruptedException {
        Topology before = earlier == null ? null : withStates(survey().load(earlier), earlier);
        baseline = baselineFile == null ? null : withStates(survey().load(baselineFile), baselineFile);
        Discovered found = explore(true);
        Topology topology = withStates(found.topology(), saved);
        Predicate<Node> wanted = inReach(topology).and(this::isOfWantedType);
        if (before == null) {
            List<Node> nodes = topology.nodes().stream().filter(wanted).toList();
            report(
                    nodes.stream()
                            .map(node -> NodeJson.of(node, shown(node)))
                            .filter(node -> !node.ports().isEmpty())
                            .toList(),
                    () -> nodes.forEach(node -> print("", node)));
        } else {
            Set<Differences.Check> checks = keys.stream().map(key -> key.check).collect(Collectors.toSet());
            List<Differences.NodeChange> changes = new Differences(before, topology, checks).among(wanted);
            report(DifferenceJson.of(changes), () -> changes.forEach(this::print));
        }
        survey().warnOfProblems(found);
    }

    private boolean isOfWantedType(Node node) {
        return switchesOnly == adaptersOnly || node.type() == (switchesOnly ? NodeType.SWITCH : NodeType.CA);
    }

    /** By GUID, so that it fits the nodes of an earlier topology too. */
    private Predicate<Node> inReach(Topology topology) throws InterruptedException {
        List<Node> centre = chosenNodes(topology);
        if (centre.isEmpty() && hops <= 0) {
            return node -> true;
        }
        int reach = !centre.isEmpty() && !around ? 0 : Math.max(1, hops);
        List<Node> ring = centre.isEmpty() ? List.of(topology.origin().node()) : centre;
        Set<Guid> near = new HashSet<>(ring.stream().map(Node::guid).toList());
        for (int hop = 0; hop < reach && !ring.isEmpty(); hop++) {
            ring = ring.stream()
                    .flatMap(node -> node.ports().stream())
                    .flatMap(port -> port.peer().map(Port::node).stream())
                    .filter(node -> near.add(node.guid()))
                    .toList();
        }
        return node -> near.contains(node.guid());
    }

    private List<Port> shown(Node node) {
        return listed(node).stream().filter(port -> !isStillDown(port)).toList();
    }

    private List<Port> listed(Node node) {
        return node.ports().stream()
                .filter(downOnly ? LinkText::isDown : Port::isKnown)
                .toList();
    }

    private boolean isStillDown(Port port) {
        return baseline != null
                && LinkText.isDown(port)
                && baseline.node(port.node().guid())
                        .filter(node -> node.hasPort(port.number()) && LinkText.isDown(node.port(port.number())))
                        .isPresent();
    }

    private void print(Differences.NodeChange change) {
        Node before = change.before();
        Node after = change.after();
        if (before == null || after == null) {
            print(change.side(), change.node());
            return;
        }
        heading(change.renamedOrMoved() ? Differences.BEFORE : "", before);
        if (change.renamedOrMoved()) {
            heading(Differences.AFTER, after);
        }
        change.sizeLines().forEach(out()::println);
        for (int port : change.ports()) {
            print(Differences.BEFORE, before.port(port));
            print(Differences.AFTER, after.port(port));
        }
    }

    private void print(String mark, Node node) {
        List<Port> ports = listed(node);
        if (!ports.isEmpty()) {
            heading(mark, node);
            ports.forEach(port -> print(mark, port));
        }
    }

    private void heading(String mark, Node node) {
        if (!oneLine) {
            String kind =
                    node.isSwitch() ? "Switch: " + node.port(0).guid() : node.type() == NodeType.CA ? "CA:" : "Router:";
            out().println(mark + kind + " " + node.name() + ":");
        }
    }

    private void print(String mark, Port port) {
        if (!port.isKnown() || isStillDown(port)) {
            return;
        }
        String near = oneLine
                ? Text.format("%s \"%30s\" ", port.guid(), port.node().name())
                : "      " + (port.node().isSwitch() ? "" : port.guid() + " ");
        String more = port.info()
                .filter(info -> settings && !LinkText.isDown(port))
                .map(info ->
                        " (HOQ:" + info.get(PortInfo.HOQ_LIFE) + " VL_Stall:" + info.get(PortInfo.VL_STALL_COUNT) + ")")
                .orElse("");
        String far = port.peer()
                .map(peer -> (oneLine ? peer.guid() + " " : "") + LinkText.peer(port, peer))
                .orElse(LinkText.isDown(port) ? LinkText.NO_PEER : "    \"Port not available\"");
        out().println(Text.format(
                "%s%s%6d %4d[  ] ==%s%s==>  %s",
                mark, near, port.lid().value(), port.number(), LinkText.state(port), more, far));
    }
}
