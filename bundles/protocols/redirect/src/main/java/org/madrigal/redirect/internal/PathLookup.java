package org.madrigal.redirect.internal;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;

/** Asks the subnet administrator for the LID of a target that a redirect names by GID alone. */
final class PathLookup {
    private static final int PATH_RECORD = 0x0035;
    private static final int DGID_OFFSET = 8;
    private static final int DLID_OFFSET = 40;
    private static final int NUMB_PATH_OFFSET = 49;
    private static final int RECORD_SIZE = 64;
    private static final long BY_DGID_SGID_AND_NUMB_PATH = 1 << 2 | 1 << 3 | 1 << 12;

    private PathLookup() {}

    /** A port with no subnet manager, as on RoCE, has no LIDs and needs none. */
    static CompletableFuture<Address> complete(MadPort port, LocalPort local, MadClass redirected, Address target) {
        Grh grh = target.grh();
        if (grh == null || target.lid().isUnicast() || !local.smLid().isUnicast()) {
            return CompletableFuture.completedFuture(target);
        }
        Request<Lid> query = Request.of(query(local.gid(), grh.remote()))
                .named("PathRecord")
                .to(Address.gsi(local.smLid()).withServiceLevel(local.smServiceLevel()))
                .decoding(path -> Lid.of(path.mad().data().get(DLID_OFFSET) << 8
                        | path.mad().data().get(DLID_OFFSET + 1)));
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

    /** Then the GID is all there is, and the driver says whether that is enough. On the embedded fabric it is. */
    private static boolean hasNoAdministrator(MadException failure) {
        return failure.response()
                .filter(response -> response.mad().status().equals(Status.UNSUPPORTED_ATTRIBUTE))
                .isPresent();
    }

    private static Mad query(Gid from, Gid to) {
        ByteBuffer record = ByteBuffer.allocate(RECORD_SIZE).position(DGID_OFFSET);
        for (Gid gid : List.of(to, from)) {
            record.putLong(gid.prefix()).putLong(gid.interfaceId());
        }
        record.put(NUMB_PATH_OFFSET, (byte) 1);
        return Mad.builder(MadClass.SA, Method.GET, PATH_RECORD)
                .set(Header.SA_COMPONENT_MASK, BY_DGID_SGID_AND_NUMB_PATH)
                .data(Payload.wrap(record.array()))
                .build();
    }
}
