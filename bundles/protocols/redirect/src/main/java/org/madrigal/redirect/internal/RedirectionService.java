package org.madrigal.redirect.internal;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.api.internal.protocol.Redirection;
import org.madrigal.api.redirect.RedirectPolicy;
import org.madrigal.api.redirect.Redirects;
import org.madrigal.runtime.internal.hosting.Workers;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows redirects for the requesters of every port. */
@Component(immediate = true)
public final class RedirectionService implements Redirection, Redirects {
    private static final Logger LOG = LoggerFactory.getLogger(RedirectionService.class);

    private final Executor workers;
    private final Set<PortRedirector> redirectors = ConcurrentHashMap.newKeySet();
    private final AtomicInteger remembered = new AtomicInteger();
    private volatile List<HostedPolicy> policies = List.of();

    public RedirectionService() {
        this(Workers.SHARED);
    }

    /** The policies are called on these workers. */
    public RedirectionService(Executor workers) {
        this.workers = workers;
    }

    @Override
    public Redirector attach(MadPort port) {
        var redirector = new PortRedirector(port, () -> policies, remembered, redirectors::remove);
        redirectors.add(redirector);
        return redirector;
    }

    @Override
    public List<Entry> list() {
        return redirectors.stream()
                .flatMap(redirector -> redirector.entries().stream())
                .toList();
    }

    @Override
    public int clear() {
        return redirectors.stream().mapToInt(PortRedirector::clear).sum();
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    public synchronized void addPolicy(RedirectPolicy policy, Map<String, Object> properties) {
        ServiceProperties declared = ServiceProperties.of(policy, properties);
        try {
            var hosted = new HostedPolicy(policy, declared, workers);
            replacePolicies(Stream.concat(policies.stream(), Stream.of(hosted)));
        } catch (InvalidSyntaxException e) {
            LOG.warn("The redirect policy {} is never asked: bad port filter: {}", declared.name(), e.getMessage());
        }
    }

    synchronized void updatedPolicy(RedirectPolicy policy, Map<String, Object> properties) {
        removePolicy(policy);
        addPolicy(policy, properties);
    }

    public synchronized void removePolicy(RedirectPolicy policy) {
        policies.stream().filter(hosted -> hosted.hosts(policy)).forEach(HostedPolicy::withdraw);
        replacePolicies(policies.stream().filter(hosted -> !hosted.hosts(policy)));
    }

    private void replacePolicies(Stream<HostedPolicy> now) {
        policies = now.sorted(Comparator.comparingInt(HostedPolicy::ranking).reversed())
                .toList();
        // The remembered targets were decided by the previous policies.
        clear();
    }
}
