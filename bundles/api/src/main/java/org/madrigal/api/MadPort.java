package org.madrigal.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/**
 * An InfiniBand port. Each configured port is a service, also while its device is away. The methods
 * never block, and any thread may call them. Views of the same port are equal.
 *
 * <p>Every bundle gets a view of its own, with threads of its own for completions. When the bundle stops, or releases
 * the service, its outstanding requests are cancelled.
 */
@ProviderType
public interface MadPort {
    /** The configured URI. This and the constants that follow are service properties and keys for port filters. */
    String URI = "port.uri";

    /** The URI's scheme. */
    String DRIVER = "port.driver";

    /** Whether the fabric is a simulated one. */
    String SIMULATED = "port.simulated";

    /** False for the other nodes of an embedded fabric, which agents serve but which are not services. */
    String PUBLISHED = "port.published";

    /** The simple names of the interfaces that {@link #hardware} has. */
    String HARDWARE = "port.hardware";

    /** 0x and sixteen lower-case digits. */
    String NODE_GUID = "node.guid";

    /** In the same form. It tells the ports of one adapter apart. */
    String PORT_GUID = "port.guid";

    /** The node description, which is text from the fabric. */
    String NODE_NAME = "node.name";

    /** {@code ca}, {@code switch} or {@code router}. */
    String NODE_TYPE = "node.type";

    /** The URI as it was configured. All nodes of an embedded fabric share it. */
    String uri();

    /**
     * A filter for {@link org.madrigal.api.agent.Serves#ports} that selects the ports with this URI, whatever characters
     * it has. On an embedded fabric those are all its nodes' ports.
     */
    default String uriFilter() {
        return "(" + URI + "=" + uri().replaceAll("[\\\\*()]", "\\\\$0") + ")";
    }

    /** What port filters are matched against, just now: the values of the keys above. Some need an open device. */
    Map<String, Object> properties();

    /** Who and where this port is just now; empty while its device is away. */
    Optional<LocalPort> local();

    /**
     * Sends a request, with its retries, RMPP, redirects and waits on Busy. It waits its turn in the port's windows,
     * and is refused once the bundle has the port's backlog outstanding, by default 262,144. The future fails with a
     * {@link MadException}, and cancelling it cancels the request.
     *
     * <p>It completes on the bundle's own thread, so a continuation that blocks holds up the bundle's others. One that
     * waits in {@code join} for another response does not: a spare thread carries on meanwhile.
     */
    <T> CompletableFuture<T> send(Request<T> request);

    /**
     * This port for code that never blocks: its futures complete and its clients are called on the event loop, which
     * saves a change of thread for each MAD. Whatever blocks there stalls the port.
     */
    MadPort nonBlocking();

    /**
     * Registers a client for chains of sends under ids of its own. It closes with this view of the port.
     *
     * @param completions called once for each posted send
     * @throws IllegalStateException if the port has 32,767 clients
     */
    MadClient register(QpType type, Consumer<Completion> completions);

    /** Opens a further queue pair to redirect requests to. Fails with an IOException where the driver has none. */
    CompletableFuture<QueuePair> openQueuePair();

    /** Every port of this one's open device, for the same owner: with an embedded fabric, those of all its nodes. */
    default List<MadPort> devicePorts() {
        return List.of(this);
    }

    /** What the driver offers beyond moving packets, such as a node's counters. */
    <H> Optional<H> hardware(Class<H> kind);
}
