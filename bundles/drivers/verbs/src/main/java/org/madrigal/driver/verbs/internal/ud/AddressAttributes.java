package org.madrigal.driver.verbs.internal.ud;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.madrigal.driver.verbs.internal.abi.Memory;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvAhAttr;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Lid;

/** Turns an address into the attributes of an address handle, and back. */
final class AddressAttributes {
    private static final Grh NO_GRH = new Grh(Gid.ZERO, 0, 0, 0, 0);

    private AddressAttributes() {}

    static byte[] attributes(Address to, int port) {
        Grh grh = Objects.requireNonNullElse(to.grh(), NO_GRH);
        return Memory.struct(IbvAhAttr.SIZE)
                .put(IbvAhAttr.GRH__DGID, Memory.bytesOf(grh.remote()))
                .putInt(IbvAhAttr.GRH__FLOW_LABEL, grh.flowLabel())
                .put(IbvAhAttr.GRH__SGID_INDEX, (byte) grh.localGidIndex())
                .put(IbvAhAttr.GRH__HOP_LIMIT, (byte) grh.hopLimit())
                .put(IbvAhAttr.GRH__TRAFFIC_CLASS, (byte) grh.trafficClass())
                .putShort(IbvAhAttr.DLID, (short) to.lid().value())
                .put(IbvAhAttr.SL, (byte) to.serviceLevel())
                .put(IbvAhAttr.SRC_PATH_BITS, (byte) to.pathBits())
                .put(IbvAhAttr.IS_GLOBAL, (byte) (to.grh() == null ? 0 : 1))
                .put(IbvAhAttr.PORT_NUM, (byte) port)
                .array();
    }

    /** A work completion does not give the sender's Q_Key, so the address has the well-known one. */
    static Address address(ByteBuffer path, int qp, int pKeyIndex) {
        Grh grh = path.get(IbvAhAttr.IS_GLOBAL) == 0
                ? null
                : new Grh(
                        Memory.gid(path, IbvAhAttr.GRH__DGID),
                        Byte.toUnsignedInt(path.get(IbvAhAttr.GRH__SGID_INDEX)),
                        Byte.toUnsignedInt(path.get(IbvAhAttr.GRH__HOP_LIMIT)),
                        Byte.toUnsignedInt(path.get(IbvAhAttr.GRH__TRAFFIC_CLASS)),
                        path.getInt(IbvAhAttr.GRH__FLOW_LABEL) & 0xF_FFFF);
        return new Address(
                Lid.of(Short.toUnsignedInt(path.getShort(IbvAhAttr.DLID))),
                qp & 0xFF_FFFF,
                Address.GSI_Q_KEY,
                path.get(IbvAhAttr.SL) & 0xF,
                pKeyIndex,
                path.get(IbvAhAttr.SRC_PATH_BITS) & 0x7F,
                grh);
    }
}
