package org.madrigal.console;

import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.nodes.NodeResolver;
import org.madrigal.api.status.Platform;
import org.madrigal.api.status.PortReport;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.PortState;
import org.osgi.annotation.versioning.ConsumerType;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** A command that works on one local port, which {@code -C} and {@code -P} choose. */
@ConsumerType
public abstract class PortCommand extends ConsoleCommand {
    /** The {@code paramLabel} of an argument for which Tab offers the names of nodes. */
    public static final String NODE = "<node>";

    private static final long COMPLETION_SECONDS = 3;

    private final Choice choice = new Choice();

    @Override
    protected List<Object> sharedOptions() {
        return List.of(choice);
    }

    @Override
    protected List<String> candidates(ArgSpec argument) {
        if (argument instanceof OptionSpec option && option.longestName().equals("--Ca")) {
            return services(MadPort.class).stream()
                    .flatMap(port -> Stream.concat(Stream.of(port.uri()), port.local().map(LocalPort::device).stream()))
                    .toList();
        }
        return argument.paramLabel().equals(NODE) ? nodeNames() : super.candidates(argument);
    }

    /** The names that Tab offers for a node. There are none if the fabric is not known and slow to discover. */
    protected List<String> nodeNames() {
        try {
            Future<List<String>> names = service(NodeResolver.class).names(port());
            try {
                invocation().willAwait(names);
                return names.get(COMPLETION_SECONDS, TimeUnit.SECONDS);
            } finally {
                names.cancel(false);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return List.of();
        } catch (ExecutionException | TimeoutException e) {
            return List.of();
        }
    }

    /** The LID that an argument gives: as a number, or as any name of one node that the {@link NodeResolver} takes. */
    protected final Lid lid(String argument) throws InterruptedException {
        if (argument.matches("\\d{1,15}|0[xX]\\p{XDigit}{1,4}")) {
            return Lid.parse(argument);
        }
        NodeResolver.Match node = await(service(NodeResolver.class).resolveOne(port(), argument));
        if (!node.lid().isUnicast()) {
            throw new CommandFailure(node.name() + " has no LID, since no subnet manager has configured it");
        }
        return node.lid();
    }

    /** The port that -C and -P name. Among several it is the first active one, as with the stock tools. */
    protected final MadPort port() throws InterruptedException {
        return port("port", report -> true);
    }

    /** The same among the ports of one kind, which {@code kind} names in errors. */
    protected final MadPort port(String kind, Predicate<PortReport> suits) throws InterruptedException {
        PortReport chosen = choose(kind, suits);
        return services(MadPort.class).stream()
                .filter(port -> !isClosed(chosen) && port.uri().equals(chosen.uri()))
                .findFirst()
                .orElseThrow(() -> new CommandFailure(
                        chosen.uri() + " is not open: " + chosen.problem().orElse("it is still opening")));
    }

    /** The URI of the port that {@link #port()} would give, whether or not it is open. */
    protected final String portUri() throws InterruptedException {
        return choose("port", report -> true).uri();
    }

    private PortReport choose(String kind, Predicate<PortReport> suits) throws InterruptedException {
        List<PortReport> ports =
                service(Platform.class).ports().stream().filter(suits).toList();
        if (ports.isEmpty()) {
            throw new CommandFailure("no " + kind + " is configured; see mad:ports");
        }
        return ports.stream()
                .filter(choice::matches)
                .min(Comparator.comparing(PortCommand::isClosed).thenComparing(report -> !isActive(report)))
                .orElseThrow(() -> new CommandFailure("no " + kind + " matches " + choice + " among "
                        + ports.stream().map(PortCommand::describe).collect(Collectors.joining(", "))));
    }

    private static boolean isClosed(PortReport report) {
        return report.state() != PortReport.State.OPEN;
    }

    private static boolean isActive(PortReport report) {
        return report.local().filter(local -> local.state() == PortState.ACTIVE).isPresent();
    }

    private static String describe(PortReport report) {
        return report.uri() + " (" + report.local().map(LocalPort::toString).orElse("not open") + ")";
    }

    private static final class Choice {
        @Option(
                names = {"-C", "--Ca"},
                paramLabel = "<ca>",
                description = "The local device or port URI to use.")
        private @Nullable String device;

        @Option(
                names = {"-P", "--Port"},
                paramLabel = "<port>",
                description = "The local port number to use.")
        private int number;

        boolean matches(PortReport report) {
            boolean named = device == null
                    || device.equals(report.uri())
                    || report.local()
                            .filter(local -> local.device().equals(device))
                            .isPresent();
            return named
                    && (number == 0
                            || report.local()
                                    .map(local -> local.number() == number)
                                    .orElse(true));
        }

        @Override
        public String toString() {
            return ((device == null ? "" : "-C " + device) + (number == 0 ? "" : " -P " + number)).strip();
        }
    }
}
