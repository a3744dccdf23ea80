package org.madrigal.client.discovery.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.madrigal.api.MadPort;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.osgi.service.component.annotations.Component;

/** The service, which keeps nothing between walks. */
@Component
public final class DirectedDiscovery implements Discovery {
    private final Executor finisher;

    public DirectedDiscovery() {
        this(new CompletableFuture<>().defaultExecutor());
    }

    /** Results are completed on {@code finisher}, which a test with a stepped clock keeps on its own thread. */
    public DirectedDiscovery(Executor finisher) {
        this.finisher = finisher;
    }

    @Override
    public Walk start(MadPort port, DiscoveryOptions options) {
        return new WindowedWalk(port, options, finisher).start();
    }
}
