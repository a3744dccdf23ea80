package org.madrigal.client.sa.internal;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.QueuePair;
import org.madrigal.api.Request;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.Query;

/** An InformInfo in the one form that the SA keeps of it, so that equal subscriptions are counted together. */
record Subscription(InformInfo inform) implements HoldKind<InformInfo> {
    Subscription {
        // OpenSM stores the sender's QP in the record, and finds it again only by that.
        inform = inform.with(InformInfo.SUBSCRIBE, 1).with(InformInfo.QP, 1);
        if (!inform.get(InformInfo.GID).equals(Gid.ZERO)) {
            inform = inform.with(InformInfo.FIRST_LID, Lid.UNASSIGNED).with(InformInfo.LAST_LID, Lid.UNASSIGNED);
        }
    }

    @Override
    public Query<InformInfo> asked() {
        return unmasked(inform);
    }

    @Override
    public Object subject() {
        return inform;
    }

    @Override
    public Query<InformInfo> claim(LocalPort local) {
        return asked();
    }

    @Override
    public Optional<Request<InformInfo>> withdrawal(Query<InformInfo> claim, List<Query<InformInfo>> others) {
        return others.isEmpty()
                ? Optional.of(Requests.one(Method.SET, unmasked(inform.with(InformInfo.SUBSCRIBE, 0))))
                : Optional.empty();
    }

    /** The SA sends reports to the queue pair that subscribed. */
    @Override
    public CompletableFuture<InformInfo> send(MadPort port, Request<InformInfo> request, HoldTable table) {
        return table.reportQueuePairs()
                .with(
                        port,
                        further -> table.transactions()
                                .send(
                                        port,
                                        further.map(queuePair -> from(queuePair, request))
                                                .orElse(request)));
    }

    private static Request<InformInfo> from(QueuePair further, Request<InformInfo> request) {
        InformInfo sent = InformInfo.TYPE.decode(request.mad().data());
        return Requests.one(Method.SET, unmasked(sent.with(InformInfo.QP, further.number())))
                .from(further);
    }

    /** An InformInfo is sent whole, with an empty component mask. */
    private static Query<InformInfo> unmasked(InformInfo inform) {
        Mad request = Mad.builder(MadClass.SA, Method.SET, InformInfo.TYPE.id())
                .data(inform)
                .build();
        return Query.read(InformInfo.TYPE, request);
    }
}
