package org.madrigal.launcher.internal.server;

import java.io.IOException;
import java.util.Map;
import org.madrigal.launcher.internal.control.Settings;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Acts on what the launcher set for this run alone. */
@Component(
        immediate = true,
        service = {})
public final class RunSettings {
    private static final String ANY_BUNDLE = "?";

    @Activate
    public RunSettings(@Reference ConfigurationAdmin configurations) throws IOException {
        for (int i = 0; System.getProperty(Settings.PORT_PREFIX + i) != null; i++) {
            Map<String, String> port = Map.of("uri", System.getProperty(Settings.PORT_PREFIX + i));
            configurations
                    .getFactoryConfiguration(Settings.PORT_FACTORY_PID, "port" + (i + 1), ANY_BUNDLE)
                    .updateIfDifferent(FrameworkUtil.asDictionary(port));
        }
        Long owner = Long.getLong(Settings.OWNER_PID);
        if (owner != null) {
            endWith(owner);
        }
    }

    /** A launcher that is killed outright cannot stop its throw-away instance. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to report to.
    private static void endWith(long pid) {
        Runnable exit = () -> Runtime.getRuntime().exit(1);
        ProcessHandle.of(pid).ifPresentOrElse(owner -> owner.onExit().thenRun(exit), exit);
    }
}
