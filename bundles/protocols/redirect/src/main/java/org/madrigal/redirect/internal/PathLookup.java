package org.madrigal.redirect.internal;

import java.util.concurrent.CompletableFuture;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Address;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.Query;

/** Asks the subnet administrator for the LID of a target that a redirect names by GID alone. */
final class PathLookup {
    private PathLookup() {}

    /** A port with no subnet manager, as on RoCE, has no LIDs and needs none. */
    static CompletableFuture<Address> complete(MadPort port, LocalPort local, MadClass redirected, Address target) {
        Grh grh = target.grh();
        if (grh == null || target.lid().isUnicast() || !local.smLid().isUnicast()) {
            return CompletableFuture.completedFuture(target);
        }
        Query<PathRecord> path = Query.of(PathRecord.TYPE)
                .where(PathRecord.SGID, local.gid())
                .where(PathRecord.DGID, grh.remote())
                .where(PathRecord.PATH_COUNT, 1);
        Request<Lid> query = Request.of(path.toMad(Method.GET))
                .named(PathRecord.TYPE.name())
                .toDefaultPartition(Address.gsi(local.smLid()).withServiceLevel(local.smServiceLevel()))
                .decoding(response ->
                        PathRecord.TYPE.decode(response.mad().data()).get(PathRecord.DLID));
        // An SA that redirects by GID alone would be asked about itself for ever.
        return port.nonBlocking()
                .send(redirected.equals(MadClass.SA) ? query.seeingRedirects() : query)
                .handle((lid, failure) -> {
                    if (failure instanceof MadException refusal && hasNoAdministrator(refusal)) {
                        return target;
                    }
                    if (failure != null) {
                        throw new RedirectFailure(
                                "redirected to " + target + ", whose LID is not known: " + failure.getMessage(),
                                failure);
                    }
                    return target.withLid(lid);
                });
    }

    /** With no SA the request is sent by GID alone, which the embedded fabric can deliver. */
    private static boolean hasNoAdministrator(MadException failure) {
        return failure.response()
                .filter(response -> response.mad().status().equals(Status.UNSUPPORTED_ATTRIBUTE))
                .isPresent();
    }
}
