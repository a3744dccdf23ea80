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
import java.util.function.Function;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.api.internal.protocol.Redirection;
import org.madrigal.api.redirect.RedirectPolicy;
import org.madrigal.api.redirect.Redirects;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows redirects for the requesters of every port. */
@Component(immediate = true)
public final class Following implements Redirection, Redirects {
    private static final Logger LOG = LoggerFactory.getLogger(Following.class);

    private final Function<String, Executor> threads;
    private final Set<Follower> followers = ConcurrentHashMap.newKeySet();
    private final AtomicInteger remembered = new AtomicInteger();
    private volatile List<HostedPolicy> policies = List.of();

    public Following() {
        this(HostedPolicy::newThread);
    }

    /** The argument makes the executor for a policy with a given name. */
    public Following(Function<String, Executor> threads) {
        this.threads = threads;
    }

    @Override
    public Redirector attach(MadPort port) {
        var follower = new Follower(port, () -> policies, remembered, followers::remove);
        followers.add(follower);
        return follower;
    }

    @Override
    public List<Entry> list() {
        return followers.stream()
                .flatMap(follower -> follower.entries().stream())
                .toList();
    }

    @Override
    public int clear() {
        return followers.stream().mapToInt(Follower::clear).sum();
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    public synchronized void addPolicy(RedirectPolicy policy, Map<String, Object> properties) {
        About about = About.of(policy, properties);
        try {
            var hosted = new HostedPolicy(policy, about, threads.apply(about.name()));
            replacePolicies(Stream.concat(policies.stream(), Stream.of(hosted)));
        } catch (InvalidSyntaxException e) {
            LOG.warn("The redirect policy {} is never asked: bad port filter: {}", about.name(), e.getMessage());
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
        // What is remembered was decided by other policies.
        clear();
    }
}
