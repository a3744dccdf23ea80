package org.madrigal.settings.internal;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.bundle.Header;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;

/** No component, since the settings must be in place before Declarative Services and Karaf's SSH server start. */
@Header(name = Constants.BUNDLE_ACTIVATOR, value = "${@class}")
public final class Activator implements BundleActivator {
    private @Nullable SettingsService service;

    @Override
    public void start(BundleContext context) throws IOException {
        service = new SettingsService(context);
        service.start();
    }

    @Override
    public void stop(BundleContext context) {
        if (service != null) {
            service.stop();
        }
    }
}
