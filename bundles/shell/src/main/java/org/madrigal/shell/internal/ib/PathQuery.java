package org.madrigal.shell.internal.ib;

import java.nio.ByteBuffer;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;

/** Asks the subnet administrator for the LID and service level of a port. */
final class PathQuery {
    private static final int PATH_RECORD = 0x0035;
    private static final int DGID_AND_SGID = 0b1100;
    private static final int SIZE = 64;
    private static final int DGID_OFFSET = 8;
    private static final int DLID_OFFSET = 40;
    private static final int SL_OFFSET = 53;

    private static final Status NO_RECORDS = new Status(0x0300);
    private static final Status INVALID_GID = new Status(0x0500);

    private PathQuery() {}

    static boolean foundNoPath(MadException failure) {
        return hasStatus(failure, NO_RECORDS) || hasStatus(failure, INVALID_GID);
    }

    static boolean foundNoAdministrator(MadException failure) {
        return failure.reason() == MadException.Reason.TIMED_OUT || hasStatus(failure, Status.UNSUPPORTED_ATTRIBUTE);
    }

    private static boolean hasStatus(MadException failure, Status status) {
        return failure.response()
                .filter(response -> response.mad().status().equals(status))
                .isPresent();
    }

    static Request<Target> between(Gid source, Guid port) {
        ByteBuffer query = ByteBuffer.allocate(SIZE).position(DGID_OFFSET);
        query.putLong(source.prefix())
                .putLong(port.value())
                .putLong(source.prefix())
                .putLong(source.interfaceId());
        Mad mad = Mad.builder(MadClass.SA, Method.GET, PATH_RECORD)
                .set(Header.SA_COMPONENT_MASK, DGID_AND_SGID)
                .data(Payload.wrap(query.array()))
                .build();
        return Request.of(mad).named("PathRecord").decoding(response -> {
            ByteBuffer path = ByteBuffer.wrap(response.mad().data().toByteArray());
            return new Target(Lid.of(path.getChar(DLID_OFFSET)), path.get(SL_OFFSET) & 0xf);
        });
    }
}
