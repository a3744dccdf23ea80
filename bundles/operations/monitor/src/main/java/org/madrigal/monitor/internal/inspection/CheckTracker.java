package org.madrigal.monitor.internal.inspection;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.LeftOutServices;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Rule;
import org.madrigal.runtime.internal.hosting.CallFailedException;
import org.madrigal.runtime.internal.hosting.TimedCall;
import org.madrigal.runtime.internal.hosting.Workers;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTracker;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows the published checks. One whose rule cannot be had is a problem of the instance, and fails in each sweep. */
public final class CheckTracker extends ServiceTracker<Check, HostedCheck> implements LeftOutServices {
    private static final Logger LOG = LoggerFactory.getLogger(CheckTracker.class);

    private static final Rule UNKNOWN = new Rule("unknown", Finding.Severity.WARNING, "");

    private final Runnable onChange;

    /** By the check's class, so that a broken version does not clear its predecessor's findings. */
    private final Map<String, Rule> lastRules = new ConcurrentHashMap<>();

    private final Map<ServiceReference<Check>, InstanceProblem> refused = new ConcurrentHashMap<>();

    public CheckTracker(BundleContext context, Runnable onChange) {
        super(context, Check.class, null);
        this.onChange = onChange;
    }

    /** The best-ranked first. */
    public List<HostedCheck> checks() {
        return List.copyOf(getTracked().values());
    }

    @Override
    public List<InstanceProblem> problems() {
        return List.copyOf(refused.values());
    }

    @Override
    public @Nullable HostedCheck addingService(ServiceReference<Check> reference) {
        Bundle bundle = reference.getBundle();
        Check check = context.getService(reference);
        if (check == null) {
            return null;
        }
        onChange.run();
        String name = check.getClass().getName();
        try {
            Rule rule = TimedCall.call("rule()", check, check::rule);
            lastRules.put(name, rule);
            return new HostedCheck(check::run, rule, Workers.SHARED);
        } catch (CallFailedException e) {
            String cause = "the check " + name + " is left out: " + e.getMessage();
            LOG.warn("{}: {}", bundle.getSymbolicName(), cause);
            refused.put(
                    reference,
                    new InstanceProblem(
                            InstanceProblem.Kind.FAILED_BUNDLE, bundle.getSymbolicName(), bundle.getLocation(), cause));
            HostedCheck.Body failing = sweep -> {
                throw new IllegalArgumentException(cause);
            };
            return new HostedCheck(failing, lastRules.getOrDefault(name, UNKNOWN), Workers.SHARED);
        }
    }

    @Override
    public void removedService(ServiceReference<Check> reference, HostedCheck check) {
        refused.remove(reference);
        context.ungetService(reference);
        onChange.run();
    }
}
