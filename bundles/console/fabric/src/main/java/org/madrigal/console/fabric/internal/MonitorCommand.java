package org.madrigal.console.fabric.internal;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.discovery.NodeFinder;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.PortCommand;
import org.madrigal.console.internal.text.Text;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Monitor;
import org.madrigal.monitor.Mute;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.topology.Node;
import org.madrigal.topology.Port;
import org.madrigal.topology.internal.names.NodeNames;
import picocli.CommandLine.Model.ArgSpec;

/** A command on the subnet behind one local port. */
abstract class MonitorCommand extends PortCommand {
    /** The {@code paramLabel} of an argument for which Tab offers the kinds of findings. */
    static final String KIND = "<kind>";

    private @Nullable Subnet chosen;

    /** Its port need not be open. What the monitor warns of goes to the error stream. */
    final Subnet subnet() throws InterruptedException {
        String uri = portUri();
        Subnet subnet = service(Monitor.class).subnets().stream()
                .filter(watched -> watched.uri().equals(uri))
                .findFirst()
                .orElseThrow(() -> new CommandFailure("the monitor does not watch " + uri + "; see mad:ports"));
        chosen = subnet;
        return subnet;
    }

    /** The warnings come last, since those of a sweep that the command has asked for count. */
    @Override
    protected final void run() throws Exception {
        try {
            execute();
        } finally {
            Optional.ofNullable(chosen).ifPresent(subnet -> subnet.warnings().forEach(this::warn));
        }
    }

    abstract void execute() throws Exception;

    /** The last sweep, or a first one. */
    final Snapshot latest(Subnet subnet) throws InterruptedException {
        Snapshot last = subnet.snapshot().orElse(null);
        if (last == null) {
            return sweep(subnet.sweepCounters());
        }
        subnet.problem().ifPresent(problem -> warn("this is from " + time(last.time()) + "; since then: " + problem));
        return last;
    }

    final Snapshot sweep(CompletableFuture<Snapshot> sweep) throws InterruptedException {
        return await(sweep, () -> "Sweeping");
    }

    final void printFindings(List<Finding> findings, Subnet subnet) {
        if (!findings.isEmpty()) {
            table(FindingRows.HEADINGS, FindingRows.of(findings, subnet), row -> row);
        }
    }

    final void printMutes(List<Mute> mutes) {
        report(
                mutes.stream().map(MuteJson::of).toList(),
                () -> table(
                        List.of("Id", "Where", "Finding", "Until", "Reason"),
                        mutes,
                        mute -> List.of(
                                mute.id(),
                                mute.node().map(FindingRows::place).orElse("anywhere"),
                                mute.kind().orElse("any"),
                                mute.until()
                                        .map(MonitorCommand::time)
                                        .orElseGet(
                                                () -> "while " + mute.accepted().orElseThrow()),
                                mute.reason())));
    }

    /** The nodes of the last sweep that a text means: at least one. */
    final List<Node> nodes(Subnet subnet, String text) throws InterruptedException {
        return service(NodeFinder.class).find(latest(subnet).topology(), text);
    }

    /** One node, or the adapters of one host. A name that many share, such as a factory's, is refused. */
    final List<Node> oneHost(Subnet subnet, String text) throws InterruptedException {
        List<Node> found = nodes(subnet, text);
        boolean adapters = found.stream().noneMatch(Node::isSwitch)
                && found.stream().map(Node::name).distinct().count() == found.size();
        return adapters ? found : List.of(NodeNames.only(found, text));
    }

    /** A port of the one node that a text means. */
    final Port port(Subnet subnet, String text, int number) throws InterruptedException {
        Node node = NodeNames.only(nodes(subnet, text), text);
        if (number < 1 || number > node.portCount()) {
            throw new CommandFailure(node + " has ports 1 to " + node.portCount() + ", not " + number);
        }
        return node.port(number);
    }

    /** A misspelt kind would match nothing, which looks like good news. */
    final String knownKind(Subnet subnet, String text) {
        String kind = text.strip().toLowerCase(Locale.ROOT);
        List<String> known = kinds(Stream.of(subnet));
        if (!known.contains(kind)) {
            throw new CommandFailure("'" + text + "' is no kind of finding; there are " + String.join(", ", known));
        }
        return kind;
    }

    /** The monitor drops nothing while it sees nothing. */
    static Snapshot requireLink(Snapshot sweep, String consequence) {
        if (sweep.findings().stream().anyMatch(finding -> finding.kind() == Finding.Kind.LOCAL_PORT_DOWN)) {
            throw new CommandFailure("the local port is down, so " + consequence);
        }
        return sweep;
    }

    @Override
    protected List<String> candidates(ArgSpec argument) {
        return argument.paramLabel().equals(KIND)
                ? kinds(services(Monitor.class).stream().flatMap(monitor -> monitor.subnets().stream()))
                : super.candidates(argument);
    }

    private static List<String> kinds(Stream<Subnet> subnets) {
        Stream<Rule> met = subnets.flatMap(subnet -> Stream.concat(
                subnet.snapshot().stream().flatMap(sweep -> sweep.rules().stream()),
                subnet.events().stream().map(event -> event.finding().rule())));
        Stream<String> builtIn =
                EnumSet.complementOf(EnumSet.of(Finding.Kind.OTHER)).stream().map(Finding.Kind::toString);
        return Stream.concat(builtIn, met.map(Rule::kind)).distinct().sorted().toList();
    }

    static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** Empty for a rate that is not known. */
    static String rateCell(@Nullable Double rate, String format, double scale) {
        return rate == null ? "" : Text.format(format, rate * scale);
    }
}
