package org.madrigal.monitor.internal.requests;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.client.sa.SaClient;
import org.madrigal.monitor.internal.settings.Settings;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.wire.Lid;

/** The service level of the path to each LID, as the SA last gave it. Any thread may use it. */
public final class ServiceLevels {
    private final Supplier<Optional<SaClient>> sa;
    private volatile Map<Lid, Integer> byLid = Map.of();
    private volatile @Nullable String problem;

    public ServiceLevels(Supplier<Optional<SaClient>> sa) {
        this.sa = sa;
    }

    /** Asks the SA if the settings say so. The future never fails: the earlier levels then stay in use. */
    public CompletableFuture<Void> refresh(MadPort port, Settings settings) {
        Optional<SaClient> client = sa.get();
        if (settings.serviceLevel().isPresent() || client.isEmpty()) {
            problem = settings.serviceLevel().isPresent() ? null : "the SA client is not running";
            return CompletableFuture.allOf();
        }
        return client.get()
                .serviceLevels(port, Optional.empty())
                .thenAccept(levels -> {
                    byLid = levels;
                    problem = null;
                })
                .exceptionally(failure -> {
                    problem = Causes.describe(Objects.requireNonNullElse(failure.getCause(), failure));
                    return null;
                });
    }

    public Optional<String> warning() {
        return Optional.ofNullable(problem).map(cause -> "the paths' service levels are old, or taken as 0: " + cause);
    }

    int to(Lid lid, Settings settings) {
        return settings.serviceLevel().orElseGet(() -> byLid.getOrDefault(lid, 0));
    }
}
