package org.madrigal.client.pm.internal;

import java.util.concurrent.CompletableFuture;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.pm.NodeCounters;
import org.madrigal.client.pm.PerformanceClient;
import org.madrigal.wire.Address;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.pm.PmCapabilities;
import org.osgi.service.component.annotations.Component;

/** Opens the counters of nodes. */
@Component
public final class PmClient implements PerformanceClient {
    @Override
    public CompletableFuture<NodeCounters> open(MadPort port, Address agent) {
        return RequestChain.start(
                port,
                chain -> chain.send(Request.get(ClassPortInfo.TYPE).toDefaultPartition(agent))
                        .thenApply(info -> open(port, agent, PmCapabilities.of(info))));
    }

    @Override
    public NodeCounters open(MadPort port, Address agent, PmCapabilities capabilities) {
        return new RemoteCounters(port, agent, capabilities);
    }
}
