package org.madrigal.core.internal.receive;

import java.util.concurrent.atomic.AtomicReference;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.Routes;
import org.madrigal.core.internal.agents.Call;
import org.madrigal.core.internal.agents.Candidate;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.device.PortViews;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.hosting.Rank;
import org.madrigal.core.internal.stats.Drop;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;

/** A request as one agent sees it. The agent may use it from any thread, and what it does becomes a task on the loop. */
final class AgentCall implements Call, Exchange {
    private final DevicePort port;
    private final Received request;
    private final Candidate.Route route;
    private final PortViews views;
    private final Outcomes outcomes;
    private final AtomicReference<Progress> progress = new AtomicReference<>(Progress.OPEN);

    /** Called on the event loop. */
    interface Outcomes {
        void replied(Owner agent, Mad response);

        void declined(Rank agent);

        /** The agent stopped serving before it saw the request. */
        void notTaken();
    }

    private enum Progress {
        OPEN,
        DEFERRED,
        SETTLED
    }

    AgentCall(DevicePort port, Received request, Candidate.Route route, PortViews views, Outcomes outcomes) {
        this.port = port;
        this.request = request;
        this.route = route;
        this.views = views;
        this.outcomes = outcomes;
    }

    static boolean getsResponse(Mad request) {
        return !request.method().equals(Method.SEND) && !request.method().equals(Method.TRAP);
    }

    @Override
    public Exchange exchange() {
        return this;
    }

    @Override
    public Routes.Handler handler() {
        return route.handler();
    }

    @Override
    public void dispatchAgain() {
        port.device().loop().execute(outcomes::notTaken);
    }

    @Override
    public void failed() {
        port.counters().drop(Drop.AGENT_FAILED);
    }

    @Override
    public boolean returned() {
        return progress.get() == Progress.OPEN
                && getsResponse(request.mad())
                && progress.compareAndSet(Progress.OPEN, Progress.DEFERRED);
    }

    @Override
    public Received received() {
        return request;
    }

    @Override
    public MadPort port() {
        return views.view(port, route.agent().owner());
    }

    @Override
    public void reply(Mad response) {
        if (!response.isResponse() || response.transactionId() != request().transactionId()) {
            throw new IllegalArgumentException(
                    response + " does not answer " + request + ": start it from the request's response()");
        }
        settle(() -> outcomes.replied(route.agent().owner(), response));
    }

    @Override
    public void decline() {
        settle(() -> {
            route.agent().declined();
            outcomes.declined(route.rank());
        });
    }

    private void settle(Runnable onLoop) {
        Progress before = progress.getAndSet(Progress.SETTLED);
        if (before == Progress.SETTLED) {
            throw new IllegalStateException(request + " was already answered or declined");
        }
        port.device().loop().execute(onLoop);
        if (before == Progress.DEFERRED) {
            route.agent().deferredReplySent();
        }
    }
}
