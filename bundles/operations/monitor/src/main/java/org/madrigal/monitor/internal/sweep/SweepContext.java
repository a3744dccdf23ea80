package org.madrigal.monitor.internal.sweep;

import java.time.InstantSource;
import java.util.function.Supplier;
import org.madrigal.api.MadPort;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.MKeySource;
import org.madrigal.monitor.internal.requests.ServiceLevels;
import org.madrigal.monitor.internal.requests.Tuning;
import org.madrigal.monitor.internal.settings.Settings;
import org.madrigal.topology.NodeNameMap;

/**
 * What a subnet is swept with.
 *
 * @param loop the monitor's own loop for this subnet, where sweeps are timed and evaluated
 * @param clock gives the time of day for readings and findings
 * @param names gives the node name map as it is now
 */
public record SweepContext(
        MadPort port,
        Discovery discovery,
        EventLoop loop,
        InstantSource clock,
        Supplier<NodeNameMap> names,
        MKeySource keys,
        ServiceLevels levels) {
    /** With the keys as they are now. */
    public Tuning tuning(Settings settings) {
        return new Tuning(settings, port, keys.keys(), levels);
    }
}
