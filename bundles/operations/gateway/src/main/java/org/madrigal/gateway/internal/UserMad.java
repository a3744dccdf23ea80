package org.madrigal.gateway.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;

/** A message behind the header of Linux's user_mad, {@code struct ib_user_mad_hdr}. */
final class UserMad {
    static final int HEADER = 64;

    // In the machine's byte order.
    private static final int AGENT = 0;
    private static final int STATUS = 4;
    private static final int TIMEOUT = 8;
    private static final int RETRIES = 12;
    private static final int LENGTH = 16;
    private static final int P_KEY_INDEX = 56;

    // Big-endian. The Q_Key at 24 is left out, since Linux neither reads nor fills it.
    private static final int QP = 20;
    private static final int LID = 28;
    private static final int SERVICE_LEVEL = 30;
    private static final int PATH_BITS = 31;
    private static final int GRH_PRESENT = 32;
    private static final int GID_INDEX = 33;
    private static final int HOP_LIMIT = 34;
    private static final int TRAFFIC_CLASS = 35;
    private static final int GID = 36;
    private static final int FLOW_LABEL = 52;

    private static final int COMMON_HEADER = 24;
    private static final int SHORTEST_SEND = 36;
    private static final long LONGEST_TIMEOUT_MILLIS = TimeUnit.DAYS.toMillis(30);

    private final ByteBuffer host;
    private final ByteBuffer network;

    UserMad(ByteBuffer bytes) {
        host = bytes.duplicate().order(ByteOrder.nativeOrder());
        network = bytes.duplicate().order(ByteOrder.BIG_ENDIAN);
    }

    /** What a program reads when a message has come for its agent. */
    static ByteBuffer received(int agent, Mad mad, Address source) {
        var message = new UserMad(ByteBuffer.allocate(HEADER + mad.length()));
        message.host.putInt(AGENT, agent).putInt(LENGTH, message.host.capacity());
        message.address(source);
        mad.writeTo(message.network.position(HEADER));
        return message.network.rewind();
    }

    /** What a program reads when this send has timed out: its own header with a status, and the MAD's common header. */
    ByteBuffer timedOut(long transactionId) {
        var notice = new UserMad(ByteBuffer.allocate(HEADER + COMMON_HEADER).put(0, host, 0, HEADER + COMMON_HEADER));
        notice.host.putInt(STATUS, Errno.ETIMEDOUT.code).putInt(LENGTH, HEADER + COMMON_HEADER);
        return notice.network.putLong(HEADER + Long.BYTES, transactionId);
    }

    int agent() {
        return host.getInt(AGENT);
    }

    long transactionId() {
        return network.getLong(HEADER + Long.BYTES);
    }

    /** The send as Linux would make it, which leaves redirects and Busy to the program. */
    Request<Received> toRequest() throws ErrnoException {
        int length = host.limit() - HEADER;
        if (length < SHORTEST_SEND) {
            throw new ErrnoException(Errno.EINVAL, "a send has at least " + SHORTEST_SEND + " bytes, not " + length);
        }
        try {
            Mad mad = Mad.read(network.slice(HEADER, length));
            long timeout = Math.min(Integer.toUnsignedLong(host.getInt(TIMEOUT)), LONGEST_TIMEOUT_MILLIS);
            // Linux ignores a program's RMPP header, except for the Active flag.
            return Request.of(mad.isRmpp() ? mad.toBuilder().rmpp(true).build() : mad)
                    .to(destination(mad))
                    .within(Duration.ofMillis(timeout))
                    .retries(Math.max(0, host.getInt(RETRIES)))
                    .seeingRedirects()
                    .seeingBusy();
        } catch (IllegalArgumentException e) {
            throw new ErrnoException(Errno.EINVAL, String.valueOf(e.getMessage()));
        }
    }

    private Address destination(Mad mad) {
        Lid lid = Lid.of(Short.toUnsignedInt(network.getShort(LID)));
        boolean smp = mad.madClass().isSmp();
        return new Address(
                lid,
                smp ? 0 : network.getInt(QP),
                smp ? 0 : Address.GSI_Q_KEY,
                unsigned(SERVICE_LEVEL),
                Short.toUnsignedInt(host.getShort(P_KEY_INDEX)),
                unsigned(PATH_BITS),
                unsigned(GRH_PRESENT) == 0 ? null : grh());
    }

    private Grh grh() {
        return new Grh(
                new Gid(network.getLong(GID), network.getLong(GID + Long.BYTES)),
                unsigned(GID_INDEX),
                unsigned(HOP_LIMIT),
                unsigned(TRAFFIC_CLASS),
                network.getInt(FLOW_LABEL));
    }

    private void address(Address source) {
        host.putShort(P_KEY_INDEX, (short) source.pKeyIndex());
        network.putInt(QP, source.qp())
                .putShort(LID, (short) source.lid().value())
                .put(SERVICE_LEVEL, (byte) source.serviceLevel())
                .put(PATH_BITS, (byte) source.pathBits());
        Grh grh = source.grh();
        if (grh != null) {
            network.put(GRH_PRESENT, (byte) 1)
                    .put(GID_INDEX, (byte) grh.localGidIndex())
                    .put(HOP_LIMIT, (byte) grh.hopLimit())
                    .put(TRAFFIC_CLASS, (byte) grh.trafficClass())
                    .putLong(GID, grh.remote().prefix())
                    .putLong(GID + Long.BYTES, grh.remote().interfaceId())
                    .putInt(FLOW_LABEL, grh.flowLabel());
        }
    }

    private int unsigned(int offset) {
        return Byte.toUnsignedInt(network.get(offset));
    }
}
