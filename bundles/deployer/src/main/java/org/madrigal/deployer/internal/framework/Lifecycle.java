package org.madrigal.deployer.internal.framework;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.madrigal.deployer.internal.framework.Refusal.Fault;
import org.madrigal.runtime.internal.hosting.CallFailedException;
import org.madrigal.runtime.internal.hosting.TimedCall;
import org.madrigal.runtime.internal.hosting.Workers;
import org.madrigal.runtime.internal.log.Causes;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts, stops and uninstalls bundles. Each of these runs others' code, so no caller waits longer than the limit. */
public final class Lifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Lifecycle.class);

    private final Wiring wiring;
    private final Duration limit;

    public Lifecycle(BundleContext context, Duration limit) {
        wiring = new Wiring(context);
        this.limit = limit;
    }

    /** Starts a bundle for this run only: the framework will not start it at the next boot. */
    public void start(Bundle bundle) throws Refusal {
        try {
            TimedCall.call("its activator or a component", bundle, limit, () -> {
                bundle.start(Bundle.START_TRANSIENT | Bundle.START_ACTIVATION_POLICY);
                return true;
            });
        } catch (CallFailedException e) {
            throw refusal(bundle, e);
        }
    }

    void stop(Bundle bundle) {
        try {
            TimedCall.call("its stop", bundle, limit, () -> {
                bundle.stop(Bundle.STOP_TRANSIENT);
                return true;
            });
        } catch (CallFailedException e) {
            LOG.warn("{}: {}", Bundles.label(bundle), e.getMessage());
        }
    }

    /** A bundle whose code hangs is uninstalled whenever that returns, and only then does {@code afterwards} run. */
    void uninstall(Bundle bundle, Runnable afterwards) {
        var task = new FutureTask<>(() -> {
            try {
                if (bundle.getState() != Bundle.UNINSTALLED) {
                    bundle.uninstall();
                }
            } finally {
                afterwards.run();
            }
            return true;
        });
        Workers.SHARED.execute(task);
        try {
            task.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            LOG.warn("Cannot uninstall {}", Bundles.label(bundle), e.getCause());
        } catch (TimeoutException e) {
            LOG.warn("{} stays installed until its code returns", Bundles.label(bundle));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Refusal refusal(Bundle bundle, CallFailedException failure) {
        if (!(failure.getCause() instanceof BundleException thrown)) {
            return new Refusal(Fault.JAR, String.valueOf(failure.getMessage()));
        }
        if (thrown.getType() == BundleException.RESOLVE_ERROR) {
            String cause = wiring.missing(bundle)
                    .map(need -> "no bundle provides " + need)
                    .orElse(thrown.getMessage());
            return new Refusal(Fault.WIRING, "it does not resolve: " + cause);
        }
        Throwable cause = thrown.getCause() == null ? thrown : thrown.getCause();
        return new Refusal(Fault.CODE, "its activator threw " + Causes.describe(cause));
    }
}
