package org.madrigal.settings.internal;

import java.util.Collections;
import java.util.Dictionary;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.settings.internal.check.Review;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationPlugin;

/** Reviews each configuration on its way from Config Admin to a bundle, however it got there. */
final class CheckingPlugin implements ConfigurationPlugin {
    /** After the plugins that fill in secrets and environment variables, which have 500. */
    static final int RANKING = 900;

    private final Bundle self;
    private final Descriptions descriptions;

    CheckingPlugin(Bundle self, Descriptions descriptions) {
        this.self = self;
        this.descriptions = descriptions;
    }

    @Override
    @SuppressWarnings("JdkObsolete") // Config Admin hands over a Dictionary.
    public void modifyConfiguration(@Nullable ServiceReference<?> reader, Dictionary<String, Object> properties) {
        Bundle bundle = reader == null ? null : reader.getBundle();
        // Karaf's commands, which are no service, and our own report must see what was written.
        if (bundle == null || bundle.equals(self)) {
            return;
        }
        Map<String, Object> given = FrameworkUtil.asMap(properties);
        String pid = describedPid(given);
        Optional.ofNullable(descriptions.of(bundle).get(pid))
                .or(() -> Optional.ofNullable(descriptions.all().get(pid)))
                .map(description -> new Review(description, given).properties())
                .ifPresent(reviewed -> {
                    Collections.list(properties.keys()).forEach(properties::remove);
                    reviewed.forEach(properties::put);
                });
    }

    /** The PID or factory PID, less the bundle that it may be targeted at. */
    static String describedPid(Map<String, ?> properties) {
        Object pid = Objects.requireNonNullElse(
                properties.get(ConfigurationAdmin.SERVICE_FACTORYPID),
                String.valueOf(properties.get(Constants.SERVICE_PID)));
        return pid.toString().replaceFirst("\\|.*", "");
    }
}
