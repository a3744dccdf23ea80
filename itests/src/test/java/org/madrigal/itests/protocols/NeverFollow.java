package org.madrigal.itests.protocols;

import java.util.Optional;
import org.madrigal.api.redirect.RedirectPolicy;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Runs inside the distribution as a bundle: a policy that follows no redirect. */
public final class NeverFollow implements BundleActivator {
    @Override
    public void start(BundleContext context) {
        context.registerService(RedirectPolicy.class, (port, request, target) -> Optional.empty(), null);
    }

    @Override
    public void stop(BundleContext context) {}
}
