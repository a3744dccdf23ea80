package org.madrigal.core.internal.send;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.madrigal.api.LocalPort;
import org.madrigal.api.Request;
import org.madrigal.core.internal.device.DeviceContext;
import org.madrigal.core.internal.device.DevicePort;
import org.madrigal.core.internal.device.PortViews;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.Query;

/**
 * Finds the global route header for a LID, on a port that must send one. The SA has a well-known GID, and gives that of
 * any other port in a path record. It keeps at most one entry for each LID.
 */
final class GrhResolver {
    private final DeviceContext device;
    private final PortViews views;
    private final Map<Target, Grh> known = new HashMap<>();
    private final Map<Target, List<Waiting>> asked = new HashMap<>();

    private record Target(DevicePort from, Lid lid) {}

    private record Waiting(SendAttempt attempt, Runnable then) {}

    GrhResolver(DeviceContext device, PortViews views) {
        this.device = device;
        this.views = views;
    }

    static boolean isNeededBy(SendAttempt attempt) {
        return attempt.qp().port().driver().requiresGrh()
                && attempt.qp().number() != 0
                && attempt.destination().grh() == null;
    }

    /** Gives the attempt its GRH and goes on, now or later, or else fails the attempt. */
    void addGrh(SendAttempt attempt, Runnable then) {
        var target = new Target(attempt.qp().port(), attempt.destination().lid());
        Grh grh = attempt.mad().madClass().equals(MadClass.SA) && !attempt.mad().isResponse()
                ? new Grh(new Gid(target.from.local().gid().prefix(), Gid.SA_INTERFACE_ID), 0, 0, 0, 0)
                : known.get(target);
        if (grh != null) {
            attempt.addGrh(grh);
            then.run();
            return;
        }
        List<Waiting> waiting = asked.computeIfAbsent(target, any -> new ArrayList<>());
        waiting.add(new Waiting(attempt, then));
        if (waiting.size() == 1) {
            ask(target, attempt.responseTimeout());
        }
    }

    /** The LID may be another port's by now, which drops a packet with the old GID. */
    void forget(DevicePort port, Lid lid) {
        known.remove(new Target(port, lid));
    }

    private void ask(Target target, Duration sendersTimeout) {
        Request<Grh> query = pathQuery(target.from.local(), target.lid);
        var unused = views.view(target.from, device.coreOwner())
                .nonBlocking()
                .send(sendersTimeout.compareTo(query.timeout()) > 0 ? query.within(sendersTimeout) : query)
                .whenComplete((grh, failure) -> {
                    List<Waiting> waiting = Objects.requireNonNull(asked.remove(target));
                    if (failure == null) {
                        known.put(target, grh);
                        waiting.forEach(send -> addGrh(send.attempt, send.then));
                    } else {
                        var cause = new IOException(
                                "the port needs a GRH, and the GID is not known: " + failure.getMessage(), failure);
                        waiting.forEach(send -> send.attempt.failed(cause));
                    }
                });
    }

    private static Request<Grh> pathQuery(LocalPort local, Lid lid) {
        Query<PathRecord> path = Query.of(PathRecord.TYPE)
                .where(PathRecord.SGID, local.gid())
                .where(PathRecord.DLID, lid)
                .where(PathRecord.PATH_COUNT, 1);
        return Request.of(path.toMad(Method.GET))
                .named(PathRecord.TYPE.name())
                .toDefaultPartition(Address.gsi(local.smLid()).withServiceLevel(local.smServiceLevel()))
                .decoding(
                        response -> grhOf(PathRecord.TYPE.decode(response.mad().data())));
    }

    private static Grh grhOf(PathRecord path) {
        return new Grh(
                path.get(PathRecord.DGID),
                0,
                path.get(PathRecord.HOP_LIMIT),
                path.get(PathRecord.TRAFFIC_CLASS),
                path.get(PathRecord.FLOW_LABEL));
    }
}
