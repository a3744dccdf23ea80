package org.madrigal.console.ib.internal.stock;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.client.discovery.Problem;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.internal.text.Failures;
import org.madrigal.topology.Node;
import org.madrigal.topology.NodeNameMap;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyCache;
import org.madrigal.topology.TopologyReader;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.wire.Destination;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;

/**
 * The whole fabric as one run of a command sees it: discovered or loaded, and named by the node name map.
 */
public final class Survey {
    private final IbCommand command;
    private @Nullable NodeNameMap nameMap;
    private @Nullable Discovered latest;

    Survey(IbCommand command) {
        this.command = command;
    }

    NodeNameMap nameMap() throws IOException {
        if (nameMap == null) {
            nameMap = command.readNameMap();
        }
        return nameMap;
    }

    /** Reads a cache or a topology file. */
    public Topology load(Path file) throws IOException {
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
        latest = new Discovered(names.applyTo(found.topology()), found.problems(), found.requests());
        return latest;
    }

    /** The latest discovery of this run, or else one by the fewest SMPs. */
    public Discovered discovered() throws InterruptedException {
        try {
            return latest != null ? latest : discover(DiscoveryOptions.DEFAULT.withEveryPortInfo(false));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Call it last, so that they do not scroll away. They leave the status at 0, as in the stock tools. */
    public void warnOfProblems(Discovered found) {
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
        List<Node> nodes = NodeNames.find(found.topology(), name);
        if (nodes.isEmpty()) {
            throw new CommandFailure(otherwise + ", and no node has that name"
                    + NodeNames.suggestions(found.topology(), name) + doubt(found));
        }
        Port port = NodeNames.only(nodes, name).mainPort();
        if (command.options.addressing == StockOptions.Addressing.DIRECT) {
            return port.route().orElseThrow();
        }
        if (!port.lid().isUnicast()) {
            throw new CommandFailure(port.node() + " has no LID, since no subnet manager has configured it: try -D");
        }
        return port.lid();
    }

    public Lid lidOf(Guid portGuid) throws InterruptedException {
        Discovered found = discovered();
        return found.topology()
                .port(portGuid)
                .orElseThrow(() -> new CommandFailure(
                        "no SA answers, and discovery found no port with GUID " + portGuid + doubt(found)))
                .lid();
    }

    private static String doubt(Discovered found) {
        return found.problems().isEmpty() ? "" : "; ibnetdiscover shows what did not answer";
    }
}
