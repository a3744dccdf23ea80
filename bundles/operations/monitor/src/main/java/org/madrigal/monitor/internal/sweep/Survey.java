package org.madrigal.monitor.internal.sweep;

import java.util.Optional;
import org.madrigal.monitor.internal.fabric.DiscoveredFabric;
import org.madrigal.monitor.internal.fabric.Forget;
import org.madrigal.monitor.internal.fabric.KnownSubnet;
import org.madrigal.monitor.internal.fabric.Reachability;
import org.madrigal.topology.Topology;

/**
 * What one discovery showed. The sweeps up to the next discovery share it.
 *
 * @param earlier the remembered subnet that it was taken for
 * @param forgotten what was dropped from that
 */
public record Survey(Reachability reach, Managers managers, Optional<KnownSubnet> earlier, Forget forgotten) {
    public DiscoveredFabric fabric() {
        return reach.fabric();
    }

    public Topology topology() {
        return reach.fabric().topology();
    }
}
