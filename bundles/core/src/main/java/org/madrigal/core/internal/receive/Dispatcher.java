package org.madrigal.core.internal.receive;

import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.core.internal.agents.Agents;
import org.madrigal.core.internal.agents.Candidate;
import org.madrigal.core.internal.device.DeviceContext;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.device.PortViews;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.hosting.Rank;
import org.madrigal.core.internal.send.SendPath;
import org.madrigal.core.internal.stats.Counter;
import org.madrigal.core.internal.stats.Drop;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;

/** Finds an incoming request its agent: now, after a swap, or after another agent has declined it. */
public final class Dispatcher {
    private final DeviceContext device;
    private final Agents agents;
    private final ReplyCache replies;
    private final SendPath path;
    private final PortViews views;

    public Dispatcher(DeviceContext device, Agents agents, ReplyCache replies, SendPath path, PortViews views) {
        this.device = device;
        this.agents = agents;
        this.replies = replies;
        this.path = path;
        this.views = views;
    }

    boolean isClaimed(DevicePort port, Mad request) {
        return find(port, request, null) != null;
    }

    /**
     * Takes a whole request.
     *
     * @param answerUnclaimed whether a Get or Set that nobody claims gets status 0x000C
     */
    void dispatch(Qp qp, Received request, boolean answerUnclaimed) {
        ReplyCache.Seen first = replies.admit(qp.port(), request);
        if (first == null) {
            new Dispatch(qp, request, answerUnclaimed).run();
            return;
        }
        qp.counters().drop(Drop.REPEATED_SET);
        Mad reply = first.reply();
        if (reply != null) {
            path.reply(qp, device.coreOwner(), reply, request);
        }
    }

    private @Nullable Candidate find(DevicePort port, Mad request, @Nullable Rank after) {
        return agents.table().find(request, port::isSelectedBy, after, device.loop());
    }

    /** One request's search for an agent. */
    private final class Dispatch implements Runnable, AgentCall.Outcomes {
        private final Qp qp;
        private final Received request;
        private final boolean answerUnclaimed;
        private @Nullable Rank declinedBy;
        private boolean held;

        Dispatch(Qp qp, Received request, boolean answerUnclaimed) {
            this.qp = qp;
            this.request = request;
            this.answerUnclaimed = answerUnclaimed;
        }

        @Override
        public void run() {
            if (!qp.isOpen()) {
                replies.forget(qp.port(), request);
                return;
            }
            Candidate candidate = find(qp.port(), request.mad(), declinedBy);
            if (candidate instanceof Candidate.Route route) {
                qp.counters().count(Counter.REQUESTS_DISPATCHED);
                if (!route.agent().offer(new AgentCall(qp.port(), request, route, views, this))) {
                    answerBusy(Drop.AGENT_QUEUE_FULL);
                }
            } else if (candidate instanceof Candidate.Vacancy vacancy) {
                hold(vacancy);
            } else {
                answerUnclaimed();
            }
        }

        @Override
        public void replied(Owner agent, Mad response) {
            path.reply(qp, agent, response, request);
        }

        @Override
        public void declined(Rank agent) {
            declinedBy = agent;
            run();
        }

        @Override
        public void notTaken() {
            run();
        }

        private void hold(Candidate.Vacancy vacancy) {
            if (!device.held().hasRoomFor(request.length())) {
                answerBusy(Drop.WAITING_ROOM_FULL);
            } else if (!device.held().hold(this, request.length(), vacancy.until())) {
                run();
            } else if (!held) {
                held = true;
                qp.counters().count(Counter.REQUESTS_HELD);
            }
        }

        private void answerBusy(Drop reason) {
            qp.counters().drop(reason);
            if (AgentCall.getsResponse(request.mad())) {
                echo(Status.BUSY);
            }
        }

        private void answerUnclaimed() {
            qp.counters().drop(Drop.UNCLAIMED_REQUEST);
            replies.forget(qp.port(), request);
            Method method = request.mad().method();
            if (answerUnclaimed && (method.equals(Method.GET) || method.equals(Method.SET))) {
                echo(Status.UNSUPPORTED_ATTRIBUTE);
            }
        }

        private void echo(Status status) {
            Mad packet = request.mad().toPacket();
            path.reply(
                    qp,
                    device.coreOwner(),
                    packet.response().status(status).data(packet.data()).build(),
                    request);
        }
    }
}
