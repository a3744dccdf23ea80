package org.madrigal.redirect.internal;

import java.util.Map;
import org.madrigal.api.agent.MadAgent;

/** The service registry, or a test's stand-in. */
@FunctionalInterface
public interface AgentPublisher {
    /** Gives what withdraws the agent. */
    Runnable publish(MadAgent agent, Map<String, Object> properties);
}
