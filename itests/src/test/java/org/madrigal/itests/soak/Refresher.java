package org.madrigal.itests.soak;

import java.util.concurrent.CountDownLatch;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.FrameworkWiring;

/**
 * Runs inside the distribution as a bundle: each start refreshes what has been updated, and waits for that. The console's
 * own refresh does not wait, and an update that overtakes it can fail for want of Felix's global lock.
 */
public final class Refresher implements BundleActivator {
    @Override
    public void start(BundleContext context) throws InterruptedException {
        var done = new CountDownLatch(1);
        context.getBundle(Constants.SYSTEM_BUNDLE_ID)
                .adapt(FrameworkWiring.class)
                .refreshBundles(null, event -> done.countDown());
        done.await();
    }

    @Override
    public void stop(BundleContext context) {}
}
