package org.madrigal.deployer.internal.framework;

import java.util.Optional;
import java.util.function.Supplier;
import org.madrigal.api.status.AgentReport;
import org.madrigal.api.status.Platform;
import org.osgi.framework.Bundle;

/** Says whether a bundle that has been restarted with other code works. */
public final class Health {
    private final Lifecycle lifecycle;
    private final Components components;
    private final Supplier<Optional<Platform>> platform;

    /** The platform is empty while the core is not running. */
    public Health(Lifecycle lifecycle, Components components, Supplier<Optional<Platform>> platform) {
        this.lifecycle = lifecycle;
        this.components = components;
        this.platform = platform;
    }

    /** A bundle that is down is started again for this, since the cause went to whoever restarted it. */
    public Optional<Refusal> faultOf(Bundle bundle) {
        try {
            if (Bundles.isDown(bundle)) {
                lifecycle.start(bundle);
            }
            components.checkNoneFailed(bundle);
        } catch (Refusal e) {
            return Optional.of(e);
        }
        return platform.get().stream()
                .flatMap(core -> core.agents().stream())
                .filter(agent -> agent.state() == AgentReport.State.BROKEN)
                .filter(agent -> agent.bundle().equals(Bundles.label(bundle)))
                .findFirst()
                .map(agent -> new Refusal(
                        Refusal.Fault.CODE,
                        "agent " + agent.name() + ": " + agent.problem().orElse("it is broken")));
    }
}
