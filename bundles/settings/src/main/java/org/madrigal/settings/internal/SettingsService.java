package org.madrigal.settings.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.runtime.internal.time.ThreadLoop;
import org.madrigal.settings.internal.file.FolderScanner;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationListener;
import org.osgi.service.cm.ConfigurationPlugin;
import org.osgi.service.cm.SynchronousConfigurationListener;
import org.osgi.util.tracker.ServiceTracker;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes the parts, and runs the one thread that scans etc/ and renews the report. */
final class SettingsService {
    private static final Logger LOG = LoggerFactory.getLogger(SettingsService.class);
    private static final Duration SCAN_INTERVAL = Duration.ofSeconds(1);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(10);

    private final BundleContext context;
    private final ServiceTracker<ConfigurationAdmin, ConfigurationAdmin> admin;
    private final Configurations configurations;
    private final Descriptions descriptions;
    private final FolderScanner scanner;
    private final Report report;
    private final ServiceReference<?> reader;
    private final AtomicBoolean renewalQueued = new AtomicBoolean();
    private final ThreadLoop loop = new ThreadLoop("madrigal-settings");
    private String lastFailure = "";

    SettingsService(BundleContext context) throws IOException {
        this.context = context;
        // FileInstall, too, names a file by the real path of its folder.
        Path etc = Path.of(context.getProperty("karaf.etc")).toRealPath();
        admin = new ServiceTracker<>(context, ConfigurationAdmin.class, null);
        configurations = new Configurations(admin::getService);
        descriptions = new Descriptions(context);
        var loader = new Loader(context, configurations, descriptions);
        scanner = new FolderScanner(etc, loader.files(etc), loader);
        report = new Report(
                etc, Path.of(context.getProperty("karaf.home")).toRealPath().resolve("etc"));
        reader = context.registerService(ProblemSource.class, report, null).getReference();
    }

    void start() throws IOException {
        admin.open();
        context.registerService(
                ConfigurationPlugin.class,
                new CheckingPlugin(context.getBundle(), descriptions),
                FrameworkUtil.asDictionary(Map.of(ConfigurationPlugin.CM_RANKING, CheckingPlugin.RANKING)));
        context.registerService(ConfigurationPlugin.class, new EncodingPlugin(), null);
        scanner.start();

        var remover = new FileRemover(configurations);
        context.registerService(SynchronousConfigurationListener.class, remover, null);
        remover.noteFiles();
        context.registerService(ConfigurationListener.class, event -> renewSoon(), null);
        context.addBundleListener(event -> {
            if (event.getType() == BundleEvent.UNINSTALLED
                    || (event.getType() == BundleEvent.STARTED
                            && !descriptions.of(event.getBundle()).isEmpty())) {
                renewSoon();
            }
        });
        loop.execute(this::scanAndRepeat);
    }

    /** Does not interrupt the thread, which may be in the middle of Config Admin's store. */
    void stop() {
        loop.close(STOP_LIMIT);
        admin.close();
    }

    private void scanAndRepeat() {
        try {
            run(this::scan);
        } finally {
            loop.schedule(SCAN_INTERVAL.toNanos(), this::scanAndRepeat);
        }
    }

    private void scan() throws IOException {
        if (scanner.scan()) {
            renew();
        }
    }

    private void renewSoon() {
        if (renewalQueued.compareAndSet(false, true)) {
            loop.execute(() -> run(this::renew));
        }
    }

    private void renew() throws IOException {
        renewalQueued.set(false);
        report.renew(configurations.asReadBy(reader), descriptions.all(), scanner.postponed());
    }

    /** What failed is tried again at the next scan, so a failure is logged only when it is new. */
    private void run(Step step) {
        try {
            step.run();
            lastFailure = "";
        } catch (IOException | RuntimeException e) {
            if (!e.toString().equals(lastFailure)) {
                LOG.error("Changes to the settings are not being followed", e);
            }
            lastFailure = e.toString();
        }
    }

    private interface Step {
        void run() throws IOException;
    }
}
