package org.madrigal.console.ib.internal.stock;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.CommandFailure;
import org.madrigal.topology.Node;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeInfo;
import picocli.CommandLine.Option;

/** A command on the ports of the whole fabric, or of the node that -G or -D picks. */
public abstract class LinksCommand extends FabricCommand {
    @Option(
            names = {"-G", "-S", "--port-guid"},
            paramLabel = ADDRESS,
            description = "Only the node with this port GUID or name, or a host's adapters.")
    @Nullable
    public String chosen;

    @Option(
            names = {"-D", "--Direct"},
            paramLabel = "<route>",
            description = "Only the node at this directed route.")
    private @Nullable DirectedRoute route;

    @Option(
            names = {"-R", "--GNDN"},
            hidden = true,
            description = "Obsolete, and does nothing.")
    boolean obsolete;

    /** Empty for the whole fabric. */
    public final List<Node> chosenNodes(Topology topology) throws InterruptedException {
        if (route != null) {
            Guid guid = new RemoteNode(this, new Target(route)).info().get(NodeInfo.NODE_GUID);
            return List.of(topology.node(guid)
                    .orElseThrow(() ->
                            new CommandFailure("the node at " + route + ", " + guid + ", is not in the topology")));
        }
        return chosen == null ? List.of() : NodeNames.all(topology, chosen);
    }

    /** The topology, unless it came from a text, which has no states. */
    public static Topology withStates(Topology topology, @Nullable Path file) {
        if (file != null
                && topology.nodes().stream()
                        .flatMap(node -> node.ports().stream())
                        .allMatch(port -> port.info().isEmpty())) {
            throw new CommandFailure(file + " has no states of ports: save it with ibnetdiscover --cache");
        }
        return topology;
    }
}
