package org.madrigal.driver.verbs.internal.umad;

import java.nio.ByteBuffer;
import org.madrigal.driver.verbs.internal.abi.Memory;
import org.madrigal.driver.verbs.internal.abi.Structs.IbMadAddr;
import org.madrigal.driver.verbs.internal.abi.Structs.IbUserMad;
import org.madrigal.wire.Address;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Lid;

/** The header that goes before each message on a umad descriptor. The buffers are in the host's byte order. */
final class UmadHeader {
    static final int SIZE = IbUserMad.SIZE;

    private static final int AT = IbUserMad.ADDR;
    private static final byte[] BLANK = new byte[SIZE];
    private static final int QP_MASK = 0xFF_FFFF;
    private static final int FLOW_LABEL_MASK = 0xF_FFFF;

    private UmadHeader() {}

    static void write(ByteBuffer header, Address to) {
        header.put(0, BLANK)
                .putInt(AT + IbMadAddr.QPN, Integer.reverseBytes(to.qp()))
                .putInt(AT + IbMadAddr.QKEY, Integer.reverseBytes(to.qKey()))
                .putShort(
                        AT + IbMadAddr.LID, Short.reverseBytes((short) to.lid().value()))
                .put(AT + IbMadAddr.SL, (byte) to.serviceLevel())
                .put(AT + IbMadAddr.PATH_BITS, (byte) to.pathBits())
                .putShort(AT + IbMadAddr.PKEY_INDEX, (short) to.pKeyIndex());
        Grh grh = to.grh();
        if (grh != null) {
            header.put(AT + IbMadAddr.GRH_PRESENT, (byte) 1)
                    .put(AT + IbMadAddr.GID_INDEX, (byte) grh.localGidIndex())
                    .put(AT + IbMadAddr.HOP_LIMIT, (byte) grh.hopLimit())
                    .put(AT + IbMadAddr.TRAFFIC_CLASS, (byte) grh.trafficClass())
                    .putInt(AT + IbMadAddr.FLOW_LABEL, Integer.reverseBytes(grh.flowLabel()));
            header.put(AT + IbMadAddr.GID, Memory.bytesOf(grh.remote()));
        }
    }

    /** An errno. It is not 0 when the kernel returns a send of ours that got no response. */
    static int status(ByteBuffer header) {
        return header.getInt(IbUserMad.STATUS);
    }

    static Address source(ByteBuffer header) {
        int qp = Integer.reverseBytes(header.getInt(AT + IbMadAddr.QPN)) & QP_MASK;
        return new Address(
                Lid.of(Short.toUnsignedInt(Short.reverseBytes(header.getShort(AT + IbMadAddr.LID)))),
                qp,
                qp == 0 ? 0 : Address.GSI_Q_KEY,
                header.get(AT + IbMadAddr.SL) & 0xF,
                Short.toUnsignedInt(header.getShort(AT + IbMadAddr.PKEY_INDEX)),
                header.get(AT + IbMadAddr.PATH_BITS) & 0x7F,
                header.get(AT + IbMadAddr.GRH_PRESENT) == 0 ? null : grh(header));
    }

    private static Grh grh(ByteBuffer header) {
        return new Grh(
                Memory.gid(header, AT + IbMadAddr.GID),
                Byte.toUnsignedInt(header.get(AT + IbMadAddr.GID_INDEX)),
                Byte.toUnsignedInt(header.get(AT + IbMadAddr.HOP_LIMIT)),
                Byte.toUnsignedInt(header.get(AT + IbMadAddr.TRAFFIC_CLASS)),
                Integer.reverseBytes(header.getInt(AT + IbMadAddr.FLOW_LABEL)) & FLOW_LABEL_MASK);
    }
}
