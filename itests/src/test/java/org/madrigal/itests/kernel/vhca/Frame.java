package org.madrigal.itests.kernel.vhca;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;

/** {@code struct frame} of vhca.h. */
final class Frame {
    static final int SIZE = 364;

    private static final int ADAPTER = 1;
    private static final int PORT = 2;
    private static final int FLAGS = 3;
    private static final int QP = 4;
    private static final int REMOTE_QP = 8;
    private static final int Q_KEY = 12;
    private static final int FLOW_LABEL = 16;
    private static final int LID = 20;
    private static final int P_KEY_INDEX = 22;
    private static final int SL = 24;
    private static final int PATH_BITS = 25;
    private static final int HOP_LIMIT = 26;
    private static final int TRAFFIC_CLASS = 27;
    private static final int GID = 28;
    private static final int BODY = 44;

    private final ByteBuffer bytes;

    enum Kind {
        /** A MAD on the link, either way. The flag says that it has a GRH. */
        PACKET,
        /** A request for the firmware, and then its answer. The flag says that there is none. */
        FIRMWARE,
        /** The GID, PortInfo and P_Key table. The flag asks clients to register again. */
        PORT_STATE,
        /** NodeInfo, description and name, with the number of ports and the traits. It comes back when done, flagged if it failed. */
        ADD,
        /** It comes back as {@link #ADD} does. */
        REMOVE,
        /** The flag is the capability bit. */
        IS_SM,
        OPEN_QP,
        CLOSE_QP
    }

    Frame(byte[] content) {
        bytes = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
    }

    Frame(Kind kind, int adapter, int port) {
        this(new byte[SIZE]);
        bytes.put(0, (byte) kind.ordinal()).put(ADAPTER, (byte) adapter).put(PORT, (byte) port);
    }

    byte[] bytes() {
        return bytes.array();
    }

    Kind kind() {
        return Kind.values()[bytes.get(0)];
    }

    int adapter() {
        return bytes.get(ADAPTER);
    }

    int port() {
        return bytes.get(PORT);
    }

    boolean isFlagged() {
        return bytes.get(FLAGS) != 0;
    }

    Frame flags(int flags) {
        bytes.put(FLAGS, (byte) flags);
        return this;
    }

    Frame flagged(boolean flagged) {
        return flags(flagged ? 1 : 0);
    }

    /** The adapter's own queue pair. */
    int qp() {
        return bytes.getInt(QP);
    }

    Frame qp(int number) {
        bytes.putInt(QP, number);
        return this;
    }

    Address remote() {
        ByteBuffer gid = bytes.slice(GID, 2 * Long.BYTES);
        Grh grh = isFlagged()
                ? new Grh(
                        new Gid(gid.getLong(), gid.getLong()),
                        0,
                        Byte.toUnsignedInt(bytes.get(HOP_LIMIT)),
                        Byte.toUnsignedInt(bytes.get(TRAFFIC_CLASS)),
                        bytes.getInt(FLOW_LABEL))
                : null;
        return new Address(
                Lid.of(Short.toUnsignedInt(bytes.getShort(LID))),
                bytes.getInt(REMOTE_QP),
                bytes.getInt(Q_KEY),
                bytes.get(SL),
                bytes.getShort(P_KEY_INDEX),
                bytes.get(PATH_BITS),
                grh);
    }

    Frame remote(Address address) {
        bytes.putInt(REMOTE_QP, address.qp())
                .putShort(LID, (short) address.lid().value())
                .putShort(P_KEY_INDEX, (short) address.pKeyIndex())
                .put(SL, (byte) address.serviceLevel())
                .put(PATH_BITS, (byte) address.pathBits());
        Grh grh = address.grh();
        if (grh == null) {
            return this;
        }
        bytes.putInt(FLOW_LABEL, grh.flowLabel())
                .put(HOP_LIMIT, (byte) grh.hopLimit())
                .put(TRAFFIC_CLASS, (byte) grh.trafficClass());
        return gid(grh.remote()).flagged(true);
    }

    Frame gid(Gid gid) {
        bytes.slice(GID, 2 * Long.BYTES).putLong(gid.prefix()).putLong(gid.interfaceId());
        return this;
    }

    Mad mad() {
        return Mad.read(bytes.slice(BODY, Mad.SIZE));
    }

    Frame mad(Mad mad) {
        mad.toPacket().writeTo(body());
        return this;
    }

    /** The union at the end, in network byte order. */
    ByteBuffer body() {
        return bytes.slice(BODY, SIZE - BODY);
    }
}
