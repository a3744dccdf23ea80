package org.madrigal.monitor.internal;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.wire.pm.PmCapabilities;

/** What is remembered of a performance agent from sweep to sweep. */
final class PmaState {
    /** Null until they are read, and again after a sign that the node has restarted. */
    @Nullable
    PmCapabilities capabilities;

    /** Why the last sweep read no counters from this agent. */
    @Nullable
    MadException failure;

    /** The request that got no response. Present only if the agent is known to be dead. */
    Optional<Request<?>> unanswered() {
        return failure != null && failure.reason() == MadException.Reason.TIMED_OUT
                ? Optional.of(failure.request())
                : Optional.empty();
    }
}
