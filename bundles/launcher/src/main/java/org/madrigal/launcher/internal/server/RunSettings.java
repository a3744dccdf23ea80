package org.madrigal.launcher.internal.server;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.madrigal.launcher.internal.control.Owner;
import org.madrigal.launcher.internal.control.Settings;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationEvent;
import org.osgi.service.cm.ConfigurationListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Acts on what the launcher set for this run alone. */
@Component(immediate = true)
public final class RunSettings implements ConfigurationListener {
    private static final Logger LOG = LoggerFactory.getLogger(RunSettings.class);
    private static final String ANY_BUNDLE = "?";

    private final List<Configuration> givenPorts = new ArrayList<>();
    private final AtomicBoolean demoIsOpen = new AtomicBoolean(Boolean.getBoolean(Settings.PORT_IS_DEMO));

    @Activate
    public RunSettings(@Reference ConfigurationAdmin configurations) throws IOException {
        for (int i = 0; System.getProperty(Settings.PORT_PREFIX + i) != null; i++) {
            Map<String, String> port = Map.of("uri", System.getProperty(Settings.PORT_PREFIX + i));
            Configuration given =
                    configurations.getFactoryConfiguration(Settings.PORT_FACTORY_PID, "port" + (i + 1), ANY_BUNDLE);
            given.updateIfDifferent(FrameworkUtil.asDictionary(port));
            givenPorts.add(given);
        }
        Owner.endWithIt();
    }

    /** Once the operator has a port of their own, no command may be answered from the demo fabric, even if that port fails. */
    @Override
    public void configurationEvent(ConfigurationEvent event) {
        boolean portConfigured = event.getType() == ConfigurationEvent.CM_UPDATED
                && Settings.PORT_FACTORY_PID.equals(event.getFactoryPid());
        if (portConfigured && demoIsOpen.get() && !givenPorts.get(0).getPid().equals(event.getPid())) {
            demoIsOpen.set(false);
            // So that it stays closed if this bundle restarts.
            System.clearProperty(Settings.PORT_PREFIX + 0);
            System.clearProperty(Settings.PORT_IS_DEMO);
            try {
                givenPorts.get(0).delete();
            } catch (IOException | IllegalStateException e) {
                LOG.warn("Cannot close the demo fabric", e);
            }
        }
    }
}
