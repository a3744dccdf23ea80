package org.madrigal.shell.internal.ib;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.client.discovery.Problem;
import org.madrigal.shell.internal.CommandFailure;
import org.madrigal.shell.internal.Failures;
import org.madrigal.topology.Node;
import org.madrigal.topology.NodeNameMap;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyCache;
import org.madrigal.topology.TopologyReader;
import org.madrigal.wire.Destination;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;

/**
 * The whole fabric as one run of a command sees it: discovered or loaded, and named by the node name map. It is a class
 * apart so that commands for one node load without the bundles for discovery.
 */
final class Survey {
    private static final long TAB_PATIENCE_SECONDS = 3;

    private final IbCommand command;
    private @Nullable NodeNameMap nameMap;
    private @Nullable Discovered latest;

    Survey(IbCommand command) {
        this.command = command;
    }

    NodeNameMap nameMap() throws IOException {
        if (nameMap == null) {
            Path file = command.options.nameMapFile().orElse(null);
            nameMap = file == null ? NodeNameMap.EMPTY : NodeNameMap.read(file, command::warn);
        }
        return nameMap;
    }

    /** Reads a cache or a topology file. */
    Topology load(Path file) throws IOException {
        return nameMap()
                .applyTo(
                        TopologyCache.isCache(file)
                                ? TopologyCache.read(file)
                                : TopologyReader.read(file, command::warn));
    }

    /** Walks the fabric with the timeout and key of the command line. */
    Discovered discover(DiscoveryOptions how) throws IOException, InterruptedException {
        NodeNameMap names = nameMap();
        StockOptions options = command.options;
        DiscoveryOptions tuned = how.withTimeout(Objects.requireNonNullElse(options.timeout, how.timeout()))
                .withKey(options.mKey);
        Discovery.Walk walk = command.service(Discovery.class).start(command.fabric(), tuned);
        Discovered found = command.await(
                walk.result(), () -> "Found " + walk.nodes() + " nodes with " + walk.requests() + " SMPs");
        command.service(KnownNames.class).remember(command.fabric().uri(), NodeNames.words(found.topology()));
        latest = new Discovered(names.applyTo(found.topology()), found.problems(), found.requests());
        return latest;
    }

    /** The latest discovery of this run, or else one by the fewest SMPs. */
    Discovered discovered() throws InterruptedException {
        try {
            return latest != null ? latest : discover(DiscoveryOptions.DEFAULT.withEveryPortInfo(false));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Call it last, so that they do not scroll away. They leave the status at 0, as in the stock tools. */
    void warnOfProblems(Discovered found) {
        Problem firstSilent = found.problems().stream()
                .filter(problem -> problem.kind() == Problem.Kind.SILENT)
                .findFirst()
                .orElse(null);
        found.problems()
                .forEach(problem ->
                        command.warn(problem.message() + (problem.equals(firstSilent) ? Failures.KEY_HINT : "")));
    }

    /** The route to a node with -D, else its LID. {@code otherwise} says what else the name is not. */
    Destination addressOf(String name, String otherwise) throws InterruptedException {
        Discovered found = discovered();
        Port port = NodeNames.find(found.topology(), name)
                .map(Node::mainPort)
                .orElseThrow(() -> new CommandFailure(otherwise + ", and no node has that name" + doubt(found)));
        if (command.options.addressing == StockOptions.Addressing.DIRECT) {
            return port.route().orElseThrow();
        }
        if (!port.lid().isUnicast()) {
            throw new CommandFailure(port.node() + " has no LID, since no subnet manager has configured it: try -D");
        }
        return port.lid();
    }

    Lid lidOf(Guid portGuid) throws InterruptedException {
        Discovered found = discovered();
        return found.topology()
                .port(portGuid)
                .orElseThrow(() -> new CommandFailure(
                        "no SA answers, and discovery found no port with GUID " + portGuid + doubt(found)))
                .lid();
    }

    /** For completion: the names from the port's last discovery, or from one that is made now if it is quick. */
    List<String> names() throws InterruptedException {
        KnownNames known = command.service(KnownNames.class);
        MadPort port = command.fabric();
        if (known.of(port.uri()).isEmpty()) {
            Discovery.Walk walk =
                    command.service(Discovery.class).start(port, DiscoveryOptions.DEFAULT.withEveryPortInfo(false));
            try {
                known.remember(
                        port.uri(),
                        NodeNames.words(walk.result()
                                .get(TAB_PATIENCE_SECONDS, TimeUnit.SECONDS)
                                .topology()));
            } catch (ExecutionException | TimeoutException e) {
                return List.of();
            } finally {
                walk.result().cancel(false);
            }
        }
        return known.of(port.uri());
    }

    private static String doubt(Discovered found) {
        return found.problems().isEmpty() ? "" : "; ibnetdiscover shows what did not answer";
    }
}
