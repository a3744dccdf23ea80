package org.madrigal.core.internal.agents;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.madrigal.api.internal.upgrade.UpgradeRefusedException;
import org.madrigal.api.internal.upgrade.Upgrades;
import org.madrigal.core.internal.hosting.Publication;
import org.madrigal.runtime.internal.hosting.CallFailedException;

/** Replaces all the agents of a bundle, or none. No new version serves before every one has taken its state. */
final class BundleUpgrade implements Upgrades.Upgrade {
    /** A commit takes the locks of several agents, so two at once could deadlock. */
    private static final Object ONE_COMMIT = new Object();

    private final long oldBundle;
    private final long newBundle;
    private final Supplier<List<AgentVersions>> agents;
    private final Consumer<BundleUpgrade> onEnd;
    private final AtomicBoolean ended = new AtomicBoolean();

    BundleUpgrade(long oldBundle, long newBundle, Supplier<List<AgentVersions>> agents, Consumer<BundleUpgrade> onEnd) {
        this.oldBundle = oldBundle;
        this.newBundle = newBundle;
        this.agents = agents;
        this.onEnd = onEnd;
    }

    boolean brings(Publication version) {
        return version.bundleId() == newBundle;
    }

    boolean replaces(Publication version) {
        return version.bundleId() == oldBundle;
    }

    @Override
    public void commit() throws UpgradeRefusedException {
        commit(true);
    }

    @Override
    public List<String> commitEvenWithoutState() throws UpgradeRefusedException {
        return commit(false);
    }

    private List<String> commit(boolean needsState) throws UpgradeRefusedException {
        if (ended.get()) {
            throw new IllegalStateException("this upgrade is over");
        }
        List<String> losses;
        synchronized (ONE_COMMIT) {
            List<AgentVersions> touched = touched();
            touched.forEach(agent -> agent.lock().lock());
            try {
                losses = swap(touched, needsState);
            } finally {
                touched.forEach(agent -> agent.lock().unlock());
            }
        }
        close();
        versions(touched(), this::replaces).forEach(old -> old.awaitDeferredReplies(Long.MAX_VALUE));
        return losses;
    }

    /** Whatever is still published of the new bundle becomes an agent like any other. */
    @Override
    public void close() {
        if (!ended.getAndSet(true)) {
            onEnd.accept(this);
            List<AgentVersions> touched = touched();
            versions(touched, this::brings).forEach(version -> version.setEligible(true));
            touched.forEach(AgentVersions::settle);
        }
    }

    private List<String> swap(List<AgentVersions> touched, boolean needsState) throws UpgradeRefusedException {
        for (HostedAgent version : versions(touched, this::brings)) {
            if (version.defect().isPresent()) {
                throw new UpgradeRefusedException(
                        describe(version, version.defect().get()));
            }
        }
        prefer(touched, true);
        Map<AgentVersions, HostedAgent> successors = new LinkedHashMap<>();
        touched.forEach(agent -> agent.successor()
                .filter(next -> brings(next.publication()))
                .ifPresent(next -> successors.put(agent, next)));
        List<String> losses = new ArrayList<>();
        for (var successor : successors.entrySet()) {
            Optional<String> loss = moveState(successor.getKey(), successor.getValue(), needsState);
            if (loss.isPresent() && needsState) {
                prefer(touched, false);
                touched.forEach(AgentVersions::settle);
                throw new UpgradeRefusedException(loss.get());
            }
            loss.ifPresent(losses::add);
        }
        successors.forEach(AgentVersions::serve);
        return losses;
    }

    /** Says why the new version has no state, if that is so. */
    private static Optional<String> moveState(AgentVersions agent, HostedAgent next, boolean needsState) {
        try {
            agent.retire(next);
        } catch (CallFailedException e) {
            return Optional.of(describe(next, "in the version that serves, " + e.getMessage()));
        }
        try {
            agent.passState(next);
            return Optional.empty();
        } catch (CallFailedException e) {
            if (needsState) {
                next.markBroken();
            }
            return Optional.of(describe(next, Objects.requireNonNull(e.getMessage())));
        }
    }

    private void prefer(List<AgentVersions> touched, boolean newVersions) {
        versions(touched, this::brings).forEach(version -> version.setEligible(newVersions));
        versions(touched, this::replaces).forEach(version -> version.setEligible(!newVersions));
    }

    private List<AgentVersions> touched() {
        return agents.get().stream()
                .filter(agent -> agent.publications().stream().anyMatch(about -> brings(about) || replaces(about)))
                .toList();
    }

    private static List<HostedAgent> versions(List<AgentVersions> agents, Predicate<Publication> which) {
        return agents.stream()
                .flatMap(agent -> agent.versions().stream())
                .filter(version -> which.test(version.publication()))
                .toList();
    }

    private static String describe(HostedAgent version, String fault) {
        return "agent " + version.publication().name() + ": " + fault;
    }
}
