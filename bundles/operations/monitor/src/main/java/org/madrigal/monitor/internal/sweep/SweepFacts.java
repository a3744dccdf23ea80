package org.madrigal.monitor.internal.sweep;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.madrigal.api.MadPort;
import org.madrigal.monitor.Depth;
import org.madrigal.monitor.internal.counters.RecentTrouble;
import org.madrigal.monitor.internal.counters.SweptPorts;
import org.madrigal.monitor.internal.fabric.DiscoveredFabric;
import org.madrigal.monitor.internal.fabric.KnownSubnet;
import org.madrigal.monitor.internal.fabric.KnownSubnets;
import org.madrigal.monitor.internal.plan.SavedPlan;
import org.madrigal.monitor.internal.settings.Shard;
import org.madrigal.runtime.internal.window.PacketLoss;
import org.madrigal.topology.Port;

/**
 * What the checks of one sweep read. It is immutable, since they run off the monitor's loop.
 *
 * @param subnets with this sweep's as the present one
 * @param withoutCounters the end ports that answer SMPs but gave no counters, each with the cause
 */
public record SweepFacts(
        MadPort port,
        Depth depth,
        boolean background,
        Instant now,
        Shard shard,
        Survey survey,
        KnownSubnets subnets,
        SweptPorts statuses,
        Optional<SavedPlan> plan,
        RecentTrouble recent,
        Map<Port, String> withoutCounters,
        PacketLoss loss) {
    public DiscoveredFabric fabric() {
        return survey.fabric();
    }

    /** The last subnet manager that was the only master. */
    public Optional<KnownSubnet.Master> master() {
        return subnets.present().flatMap(KnownSubnet::master);
    }
}
