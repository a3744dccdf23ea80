package org.madrigal.core.internal.whiteboard;

import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.Routes;

/** A request on its way to an agent. */
public interface Call {
    Exchange exchange();

    Routes.Handler handler();

    /** The agent went before it got to this request, so it must be dispatched again. Called on any thread. */
    void bounce();

    /** The handler threw. Called on any thread. */
    void failed();
}
