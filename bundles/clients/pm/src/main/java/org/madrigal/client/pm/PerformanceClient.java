package org.madrigal.client.pm;

import java.util.concurrent.CompletableFuture;
import org.madrigal.api.MadPort;
import org.madrigal.wire.Address;
import org.madrigal.wire.pm.PmCapabilities;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The service that reaches performance agents. It sends through the caller's port, and keeps no state. No method
 * blocks, and any thread may call them. Futures complete where the port's do.
 */
@ProviderType
public interface PerformanceClient {
    /**
     * Reads ClassPortInfo from the agent at this address. A switch has one agent, at the LID of its port 0. P_Key index 0
     * stands for the default partition.
     */
    CompletableFuture<NodeCounters> open(MadPort port, Address agent);

    /** The same with no request, for capabilities that were read before. */
    NodeCounters open(MadPort port, Address agent, PmCapabilities capabilities);
}
