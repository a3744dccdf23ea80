package org.madrigal.client.discovery.internal;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.madrigal.api.MadPort;
import org.madrigal.api.nodes.NodeResolver;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.client.discovery.NodeFinder;
import org.madrigal.topology.Node;
import org.madrigal.topology.NodeNameMap;
import org.madrigal.topology.Port;
import org.madrigal.topology.Topology;
import org.madrigal.topology.internal.names.NodeNames;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Resolves each name by a new discovery, since a remembered LID may have gone to another node. */
@Component
public final class DiscoveringResolver implements NodeResolver {
    private final DirectedDiscovery discovery;
    private final NodeFinder finder;

    @Activate
    public DiscoveringResolver(@Reference DirectedDiscovery discovery, @Reference NodeFinder finder) {
        this.discovery = discovery;
        this.finder = finder;
    }

    @Override
    public CompletableFuture<List<Match>> resolve(MadPort port, String text) {
        return discover(
                port,
                fabric -> finder.find(fabric, text).stream()
                        .map(node -> Found.of(node, text))
                        .toList());
    }

    @Override
    public CompletableFuture<Match> resolveOne(MadPort port, String text) {
        return discover(port, fabric -> Found.of(NodeNames.only(finder.find(fabric, text), text), text));
    }

    @Override
    public CompletableFuture<List<String>> names(MadPort port) {
        return discovery
                .lastNames(port)
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> discover(port, DirectedDiscovery::namesIn))
                .thenApply(this::words);
    }

    private <T> CompletableFuture<T> discover(MadPort port, Function<Topology, T> use) {
        CompletableFuture<Discovered> walk = discovery
                .start(port, DiscoveryOptions.DEFAULT.withEveryPortInfo(false))
                .result();
        CompletableFuture<T> result = walk.thenApply(found -> use.apply(found.topology()));
        var unused = result.whenComplete((done, failure) -> walk.cancel(false));
        return result;
    }

    private List<String> words(Map<Guid, String> names) {
        NodeNameMap map = finder.nameMap(warning -> {});
        return names.entrySet().stream()
                .map(node -> NodeNames.word(map.name(node.getKey()).orElse(node.getValue())))
                .distinct()
                .toList();
    }

    private record Found(Guid guid, String name, Lid lid, DirectedRoute route) implements Match {
        /** A port's GUID or LID means that port, and not the adapter's first. */
        static Match of(Node node, String text) {
            Port port = node.endPorts().stream()
                    .filter(end -> end.route().isPresent() && NodeNames.isAddressOf(end, text))
                    .findFirst()
                    .orElse(node.mainPort());
            return new Found(node.guid(), node.name(), port.lid(), port.route().orElseThrow());
        }
    }
}
