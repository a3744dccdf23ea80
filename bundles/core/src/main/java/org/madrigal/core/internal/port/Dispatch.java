package org.madrigal.core.internal.port;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.Routes;
import org.madrigal.core.internal.stats.Counter;
import org.madrigal.core.internal.stats.Drop;
import org.madrigal.core.internal.whiteboard.Call;
import org.madrigal.core.internal.whiteboard.Candidate;
import org.madrigal.core.internal.whiteboard.Rank;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;

/** Finds an incoming request its agent: now, after a swap, or after another has declined it. */
final class Dispatch implements Runnable {
    private final Qp qp;
    private final Port port;
    private final Received request;
    private final boolean answerUnclaimed;
    private @Nullable Rank declinedBy;
    private boolean held;

    Dispatch(Qp qp, Received request, boolean answerUnclaimed) {
        this.qp = qp;
        this.port = qp.port;
        this.request = request;
        this.answerUnclaimed = answerUnclaimed;
    }

    static boolean isClaimed(Port port, Mad request) {
        return find(port, request, null) != null;
    }

    @Override
    public void run() {
        if (!qp.isOpen()) {
            return;
        }
        Candidate candidate = find(port, request.mad(), declinedBy);
        if (candidate instanceof Candidate.Route route) {
            port.counters.count(Counter.REQUESTS_DISPATCHED);
            if (!route.agent().offer(new AgentCall(route))) {
                turnAway(Drop.AGENT_QUEUE_FULL);
            }
        } else if (candidate instanceof Candidate.Vacancy vacancy) {
            hold(vacancy);
        } else {
            port.counters.drop(Drop.UNCLAIMED_REQUEST);
            Method method = request.mad().method();
            if (answerUnclaimed && (method.equals(Method.GET) || method.equals(Method.SET))) {
                echo(Status.UNSUPPORTED_ATTRIBUTE);
            }
        }
    }

    private static @Nullable Candidate find(Port port, Mad mad, @Nullable Rank after) {
        return port.whiteboard().agents().table().find(mad, port::isSelectedBy, after, port.loop()::nanoTime);
    }

    private void hold(Candidate.Vacancy vacancy) {
        WaitingRoom room = port.device.waitingRoom;
        if (!room.hasRoomFor(request.length())) {
            turnAway(Drop.WAITING_ROOM_FULL);
        } else if (!room.hold(this, request.length(), vacancy.until())) {
            run();
        } else if (!held) {
            held = true;
            port.counters.count(Counter.REQUESTS_HELD);
        }
    }

    private void turnAway(Drop reason) {
        port.counters.drop(reason);
        Method method = request.mad().method();
        if (!method.equals(Method.SEND) && !method.equals(Method.TRAP)) {
            echo(Status.BUSY);
        }
    }

    private void echo(Status status) {
        Mad packet = request.mad().toPacket();
        port.reply(
                qp,
                port.coreOwner(),
                packet.response().status(status).data(packet.data()).build(),
                request);
    }

    /** The request as one agent sees it. The agent may use it from any thread. */
    private final class AgentCall implements Call, Exchange {
        private final Candidate.Route route;
        private final AtomicBoolean settled = new AtomicBoolean();

        AgentCall(Candidate.Route route) {
            this.route = route;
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
        public void bounce() {
            port.loop().execute(Dispatch.this);
        }

        @Override
        public void failed() {
            port.counters.drop(Drop.AGENT_FAILED);
        }

        @Override
        public Received received() {
            return request;
        }

        @Override
        public MadPort port() {
            return port.view(route.agent().owner());
        }

        @Override
        public void reply(Mad response) {
            if (!response.isResponse() || response.transactionId() != request().transactionId()) {
                throw new IllegalArgumentException(
                        response + " does not answer " + request + ": start it from the request's response()");
            }
            settle(() -> port.reply(qp, route.agent().owner(), response, request));
        }

        @Override
        public void decline() {
            settle(() -> {
                route.agent().declined();
                declinedBy = route.rank();
                run();
            });
        }

        private void settle(Runnable onLoop) {
            if (settled.getAndSet(true)) {
                throw new IllegalStateException(request + " was already answered or declined");
            }
            port.loop().execute(onLoop);
        }
    }
}
