package org.madrigal.monitor.internal;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.madrigal.api.MadPort;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Monitor;
import org.madrigal.monitor.Subnet;
import org.madrigal.monitor.internal.checks.BuiltInChecks;
import org.madrigal.monitor.internal.inspection.HostedCheck;
import org.madrigal.monitor.internal.requests.ServiceLevels;
import org.madrigal.monitor.internal.settings.Settings;
import org.madrigal.monitor.internal.sweep.SweepContext;
import org.madrigal.topology.NodeNameMap;

/** The monitor of one port with no container, for the test kit. All of it runs on one loop, and it sweeps only when asked. */
public final class SteppedMonitor implements Monitor, AutoCloseable {
    private final EventLoop loop;
    private final List<HostedCheck> checks = new CopyOnWriteArrayList<>();
    private final MonitoredSubnet subnet;

    /** With the default settings and the built-in checks. Its state goes to the folder. */
    public SteppedMonitor(MadPort port, Discovery discovery, EventLoop loop, Path folder) {
        this.loop = loop;
        Settings settings = Settings.of(Map.of(), false);
        BuiltInChecks.all(settings::thresholds).forEach(this::add);
        Instant start = Instant.now();
        var context = new SweepContext(
                port,
                discovery,
                loop,
                () -> start.plusNanos(loop.nanoTime()),
                () -> NodeNameMap.EMPTY,
                () -> MKeyMap.EMPTY,
                new ServiceLevels(Optional::empty));
        subnet = new MonitoredSubnet(context, () -> checks, folder, () -> settings, event -> {}, loop);
    }

    /** The check comes before any other of its kind. Returns the action that withdraws it. */
    public Runnable add(Check check) {
        var hosted = new HostedCheck(check::run, check.rule(), loop);
        checks.add(0, hosted);
        return () -> checks.remove(hosted);
    }

    /** What a check has thrown since the last call. */
    public Optional<Throwable> takeFailure() {
        return checks.stream().flatMap(check -> check.takeFailure().stream()).findFirst();
    }

    @Override
    public List<Subnet> subnets() {
        return List.of(subnet);
    }

    @Override
    public void close() {
        subnet.close();
    }
}
