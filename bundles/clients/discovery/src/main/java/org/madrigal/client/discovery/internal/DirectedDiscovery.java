package org.madrigal.client.discovery.internal;

import java.util.concurrent.Executor;
import org.madrigal.api.MadPort;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.runtime.internal.hosting.Workers;
import org.osgi.service.component.annotations.Component;

/** The service, which keeps nothing between walks. */
@Component
public final class DirectedDiscovery implements Discovery {
    private final Executor workers;

    public DirectedDiscovery() {
        this(Workers.SHARED);
    }

    /** Results are completed on {@code workers}, which a test with a stepped clock keeps on its own thread. */
    public DirectedDiscovery(Executor workers) {
        this.workers = workers;
    }

    @Override
    public Walk start(MadPort port, DiscoveryOptions options) {
        return new DirectedWalk(port, options).start(workers);
    }
}
