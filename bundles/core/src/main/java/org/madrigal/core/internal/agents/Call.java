package org.madrigal.core.internal.agents;

import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.Routes;

/** A request on its way to an agent. Any thread may call it. */
public interface Call {
    Exchange exchange();

    Routes.Handler handler();

    /** The agent stopped serving before it got to this request. */
    void dispatchAgain();

    /** The handler threw. */
    void failed();

    /**
     * The handler has returned. Says whether it has left a reply for later, in which case
     * {@link HostedAgent#deferredReplySent} is called with that reply.
     */
    boolean returned();
}
