package org.madrigal.client.discovery.internal;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.madrigal.api.MadPort;
import org.madrigal.api.nodes.NodeResolver;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.runtime.internal.hosting.Workers;
import org.madrigal.topology.Node;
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

    @Activate
    public DiscoveringResolver(@Reference DirectedDiscovery discovery) {
        this.discovery = discovery;
    }

    @Override
    public CompletableFuture<List<Match>> resolve(MadPort port, String text) {
        return discover(
                port,
                fabric -> NodeNames.allOrByLid(fabric, text).stream()
                        .map(Found::of)
                        .toList());
    }

    @Override
    public CompletableFuture<Match> resolveOne(MadPort port, String text) {
        return discover(port, fabric -> Found.of(NodeNames.only(NodeNames.allOrByLid(fabric, text), text)));
    }

    @Override
    public CompletableFuture<List<String>> names(MadPort port) {
        return discovery
                .lastNames(port)
                .map(names -> CompletableFuture.completedFuture(words(names)))
                .orElseGet(() -> discover(port, fabric -> words(DirectedDiscovery.namesIn(fabric))));
    }

    private <T> CompletableFuture<T> discover(MadPort port, Function<Topology, T> use) {
        CompletableFuture<Discovered> walk = discovery
                .start(port, DiscoveryOptions.DEFAULT.withEveryPortInfo(false))
                .result();
        CompletableFuture<T> result = walk.thenApplyAsync(found -> use.apply(found.topology()), Workers.SHARED);
        var unused = result.whenComplete((done, failure) -> walk.cancel(false));
        return result;
    }

    private static List<String> words(List<String> names) {
        return names.stream().map(NodeNames::word).distinct().toList();
    }

    private record Found(Guid guid, String name, Lid lid, DirectedRoute route) implements Match {
        static Match of(Node node) {
            return new Found(
                    node.guid(),
                    node.name(),
                    node.mainPort().lid(),
                    node.mainPort().route().orElseThrow());
        }
    }
}
