package org.madrigal.capture.internal;

import java.nio.ByteBuffer;
import java.util.List;
import org.madrigal.api.agent.Snooper;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Mad;

/**
 * Rebuilds the packet around a MAD from its addressing: LRH, GRH if it had one, BTH and DETH. What a port never shows its
 * software is zero: the sequence number, the two CRCs and a data packet's virtual lane.
 */
final class Frame {
    private static final int LRH = 8;
    private static final int GRH = 40;
    private static final int BTH = 12;
    private static final int DETH = 8;
    private static final int ICRC = 4;
    private static final int VCRC = 2;
    private static final int AFTER_GRH = BTH + DETH + Mad.SIZE + ICRC;

    private static final int MANAGEMENT_LANE = 15;
    private static final int NEXT_IS_BTH = 2;
    private static final int NEXT_IS_GRH = 3;
    private static final int IP_VERSION = 6;
    private static final byte GRH_NEXT_IS_BTH = 0x1B;
    private static final byte UD_SEND_ONLY = 0x64;
    private static final int DEFAULT_P_KEY = 0xFFFF;

    private Frame() {}

    static int length(Snooper.Packet packet) {
        return LRH + (packet.remote().grh() == null ? 0 : GRH) + AFTER_GRH + VCRC;
    }

    static void write(Snooper.Packet packet, ByteBuffer out) {
        writeLocalRoute(packet, out);
        Grh grh = packet.remote().grh();
        if (grh != null) {
            writeGlobalRoute(packet, grh, out);
        }
        writeTransport(packet, out);
        packet.mad().toPacket().writeTo(out);
        out.put(new byte[ICRC + VCRC]);
    }

    private static void writeLocalRoute(Snooper.Packet packet, ByteBuffer out) {
        Address remote = packet.remote();
        int far = remote.lid().value();
        int near = remote.lid().isPermissive() ? far : packet.local().lid().value() | remote.pathBits();
        out.put((byte) (packet.localQp() == 0 ? MANAGEMENT_LANE << 4 : 0))
                .put((byte) (remote.serviceLevel() << 4 | (remote.grh() == null ? NEXT_IS_BTH : NEXT_IS_GRH)))
                .putShort((short) (packet.isOutbound() ? far : near))
                .putShort((short) ((length(packet) - VCRC) / Integer.BYTES))
                .putShort((short) (packet.isOutbound() ? near : far));
    }

    private static void writeGlobalRoute(Snooper.Packet packet, Grh grh, ByteBuffer out) {
        out.putInt(IP_VERSION << 28 | grh.trafficClass() << 20 | grh.flowLabel())
                .putShort((short) AFTER_GRH)
                .put(GRH_NEXT_IS_BTH)
                .put((byte) grh.hopLimit());
        Gid near = grh.localGidIndex() == 0 ? packet.local().gid() : Gid.ZERO;
        for (Gid gid : packet.isOutbound() ? List.of(near, grh.remote()) : List.of(grh.remote(), near)) {
            out.putLong(gid.prefix()).putLong(gid.interfaceId());
        }
    }

    private static void writeTransport(Snooper.Packet packet, ByteBuffer out) {
        Address remote = packet.remote();
        List<Integer> pKeys = packet.local().pKeys();
        int pKey = remote.pKeyIndex() < pKeys.size() ? pKeys.get(remote.pKeyIndex()) : 0;
        int destinationQp = packet.isOutbound() ? remote.qp() : packet.localQp();
        out.put(UD_SEND_ONLY)
                .put((byte) 0)
                .putShort((short) (packet.localQp() == 0 ? DEFAULT_P_KEY : pKey))
                .putInt(destinationQp)
                .putInt(0)
                // Any other Q_Key is kept out, like every key.
                .putInt(destinationQp == 1 ? Address.GSI_Q_KEY : 0)
                .putInt(packet.isOutbound() ? packet.localQp() : remote.qp());
    }
}
