package org.madrigal.client.discovery.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.madrigal.api.MadPort;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.client.discovery.MKeySource;
import org.madrigal.runtime.internal.hosting.Workers;
import org.madrigal.topology.Topology;
import org.madrigal.wire.Guid;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The service. Between walks it keeps only the names that each port's last one found, for completion. */
@Component(
        service = {Discovery.class, DirectedDiscovery.class},
        immediate = true)
public final class DirectedDiscovery implements Discovery {
    private final Executor workers;
    private final MKeySource keys;
    private final Map<String, Map<Guid, String>> namesByUri = new ConcurrentHashMap<>();

    public DirectedDiscovery() {
        this(() -> MKeyMap.EMPTY);
    }

    @Activate
    public DirectedDiscovery(@Reference MKeySource keys) {
        this(Workers.SHARED, keys);
    }

    /** Results are completed on {@code workers}, which a test with a stepped clock keeps on its own thread. */
    public DirectedDiscovery(Executor workers, MKeySource keys) {
        this.keys = keys;
        this.workers = workers;
    }

    @Override
    public Walk start(MadPort port, DiscoveryOptions options) {
        Walk walk = new DirectedWalk(port, options, keys.keys()).start(workers);
        var unused = walk.result().thenAccept(found -> namesByUri.put(port.uri(), namesIn(found.topology())));
        return walk;
    }

    Optional<Map<Guid, String>> lastNames(MadPort port) {
        return Optional.ofNullable(namesByUri.get(port.uri()));
    }

    static Map<Guid, String> namesIn(Topology topology) {
        Map<Guid, String> names = new LinkedHashMap<>();
        topology.nodes().forEach(node -> names.put(node.guid(), node.name().isBlank() ? node.id() : node.name()));
        return names;
    }
}
