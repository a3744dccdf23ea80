package org.madrigal.monitor.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.internal.problem.LeftOutServices;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.client.discovery.Discovery;
import org.madrigal.client.discovery.MKeySource;
import org.madrigal.client.discovery.NodeFinder;
import org.madrigal.client.sa.ReportListener;
import org.madrigal.client.sa.SaClient;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Monitor;
import org.madrigal.monitor.Subnet;
import org.madrigal.monitor.internal.checks.BuiltInChecks;
import org.madrigal.monitor.internal.findings.EventAdminListener;
import org.madrigal.monitor.internal.inspection.CheckTracker;
import org.madrigal.monitor.internal.requests.ServiceLevels;
import org.madrigal.monitor.internal.settings.Configuration;
import org.madrigal.monitor.internal.settings.Settings;
import org.madrigal.monitor.internal.settings.Thresholds;
import org.madrigal.monitor.internal.sweep.SweepContext;
import org.madrigal.runtime.internal.hosting.Workers;
import org.madrigal.runtime.internal.log.RateLimitedLog;
import org.madrigal.runtime.internal.time.ThreadLoop;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.event.EventAdmin;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches each port. It registers its services itself, so that it is listening before the first sweep starts. */
@Component(
        configurationPid = Configuration.PID,
        immediate = true,
        service = {})
@Designate(ocd = Configuration.class)
public final class MonitorService implements Monitor {
    private static final Logger LOG = LoggerFactory.getLogger(MonitorService.class);

    private static final RateLimitedLog NAME_WARNINGS = new RateLimitedLog(MonitorService.class);

    /** The framework property that, with {@code false}, allows only sweeps that somebody asks for. */
    private static final String BACKGROUND = "madrigal.monitor.background";

    /** How long a stop waits for a save to end, so that the next version of the bundle reads that save. */
    private static final Duration LONGEST_SAVE = Duration.ofSeconds(20);

    private final BundleContext context;
    private final Discovery discovery;
    private final NodeFinder finder;
    private final MKeySource keys;
    private final Path folder;
    private final Map<String, Watched> watched = new ConcurrentSkipListMap<>();
    private final List<ServiceRegistration<?>> registrations = new ArrayList<>();
    private final TrapSubscriptions reports = new TrapSubscriptions(this::changed);
    private final CheckTracker checks;
    private volatile Supplier<Settings> settings;
    private volatile boolean background;

    /** The last valid ones, with which a sweep that is under way ends. Null until a sweep can start. */
    private volatile @Nullable Thresholds thresholds;

    private volatile @Nullable SaClient sa;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable EventAdmin eventAdmin;

    private record Watched(MadPort port, MonitoredSubnet subnet, ThreadLoop loop) {}

    @Activate
    public MonitorService(
            BundleContext context,
            Configuration configuration,
            @Reference Discovery discovery,
            @Reference NodeFinder finder,
            @Reference MKeySource keys) {
        this.keys = keys;
        this.finder = finder;
        this.context = context;
        this.discovery = discovery;
        String data = context.getProperty("karaf.data");
        folder = Path.of(Objects.requireNonNull(data, "karaf.data is not set"), "monitor");
        settings = check(configuration);
        checks = new CheckTracker(
                context, () -> watched.values().forEach(it -> it.subnet().changed()));
    }

    @Activate
    synchronized void publish() {
        PortListener listener = (port, event) -> {
            changed(port);
            if (event == PortEvent.OPENED) {
                subscribe();
            }
        };
        Map<String, String> published =
                Map.of(Serves.NAME, "monitor", Serves.PORTS, "(" + MadPort.PUBLISHED + "=true)");
        registrations.add(context.registerService(PortListener.class, listener, FrameworkUtil.asDictionary(published)));
        registrations.add(context.registerService(ReportListener.class, reports, null));
        BuiltInChecks.all(() -> Objects.requireNonNull(thresholds))
                .forEach(check -> registrations.add(context.registerService(Check.class, check, null)));
        checks.open();
        registrations.add(context.registerService(ProblemSource.class, checks, null));
        registrations.add(context.registerService(LeftOutServices.class, checks, null));
        registrations.add(context.registerService(Monitor.class, this, null));
        // Only now, so that no port opens unheard after a sweep has found it closed.
        watched.values().forEach(it -> it.subnet().start());
        subscribe();
    }

    @Modified
    void configure(Configuration configuration) {
        settings = check(configuration);
        subscribe();
        watched.values().forEach(it -> it.subnet().start());
    }

    @Deactivate
    void withdraw() {
        // Else a sweep that is under way would find no check, and show no finding.
        watched.values().forEach(it -> it.subnet().close());
        checks.close();
        registrations.forEach(ServiceRegistration::unregister);
    }

    @Override
    public List<Subnet> subnets() {
        return watched.values().stream().<Subnet>map(Watched::subnet).toList();
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    synchronized void addPort(MadPort port) {
        String uri = port.uri();
        if (watched.containsKey(uri)) {
            LOG.warn("Two ports have the URI {}, and only the first is watched", uri);
            return;
        }
        var loop = new ThreadLoop("madrigal-monitor " + uri);
        var subnet = new MonitoredSubnet(
                new SweepContext(
                        port,
                        discovery,
                        loop,
                        InstantSource.system(),
                        () -> finder.nameMap(NAME_WARNINGS::warn),
                        keys,
                        new ServiceLevels(() -> Optional.ofNullable(sa))),
                checks::checks,
                folder.resolve(Store.folderName(uri)),
                () -> settings.get(),
                new EventAdminListener(uri, () -> Optional.ofNullable(eventAdmin)),
                Workers.SHARED);
        watched.put(uri, new Watched(port, subnet, loop));
        if (!registrations.isEmpty()) {
            subnet.start();
            subscribe();
        }
    }

    synchronized void removePort(MadPort port) {
        Watched gone = watched.get(port.uri());
        if (gone != null && gone.port().equals(port)) {
            watched.remove(port.uri());
            subscribe();
            gone.subnet().close();
            gone.loop().close(LONGEST_SAVE);
        }
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    synchronized void setSaClient(SaClient client) {
        sa = client;
        subscribe();
    }

    synchronized void unsetSaClient(SaClient client) {
        if (sa == client) {
            sa = null;
            subscribe();
        }
    }

    private synchronized void subscribe() {
        List<MadPort> open = watched.values().stream()
                .map(Watched::port)
                .filter(port -> port.local().isPresent())
                .toList();
        reports.follow(background ? sa : null, open);
    }

    private void changed(MadPort port) {
        Optional.ofNullable(watched.get(port.uri())).ifPresent(it -> it.subnet().changed());
    }

    /** Sweeping on with other settings than those asked for could load the fabric, so a mistake stops the sweeps. */
    private Supplier<Settings> check(Configuration configuration) {
        try {
            Settings checked = Settings.of(configuration, !"false".equals(context.getProperty(BACKGROUND)));
            background = checked.background();
            thresholds = checked.thresholds();
            return () -> checked;
        } catch (IllegalArgumentException | ComponentException e) {
            background = false;
            String message = String.valueOf(e.getMessage());
            LOG.error("The monitor waits for a valid configuration. {}", message);
            return () -> {
                throw new IllegalArgumentException(message);
            };
        }
    }
}
