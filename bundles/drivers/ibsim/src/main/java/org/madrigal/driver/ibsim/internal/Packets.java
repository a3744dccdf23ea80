package org.madrigal.driver.ibsim.internal;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.Received;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;

/** The datagram that carries a MAD to and from ibsim: LIDs, queue pairs, a status and a length, and then the MAD. */
final class Packets {
    private static final int SLID = 4;
    private static final int DESTINATION_QP = 8;
    private static final int SOURCE_QP = 12;
    private static final int STATUS = 16;
    private static final int LENGTH = 24;
    private static final int MAD = 32;

    static final int SIZE = MAD + Mad.SIZE;

    private Packets() {}

    /** The reason why ibsim would silently discard this MAD. Null if ibsim carries it. */
    static @Nullable String discardReason(Mad mad) {
        if (mad.get(Header.CLASS_VERSION) > 2) {
            return "ibsim carries no class version above 2";
        }
        long permissive = Lid.PERMISSIVE.value();
        if (mad.isDirected() && (mad.get(Header.DR_SLID) != permissive || mad.get(Header.DR_DLID) != permissive)) {
            return "ibsim has no routes that are part LID and part directed";
        }
        return null;
    }

    static void write(ByteBuffer packet, Mad mad, Address to) {
        // Zero asks ibsim to fill in the sender's LID, which it does not do for directed routes.
        putLid(packet, to.lid());
        putLid(packet, to.lid().isPermissive() ? Lid.PERMISSIVE : Lid.UNASSIGNED);
        packet.putInt(to.qp()).putInt(mad.madClass().isSmp() ? 0 : 1).putLong(0).putLong(Mad.SIZE);
        mad.toPacket().writeTo(packet);
    }

    /** A LID is a big-endian 16-bit value in a little-endian 32-bit field. */
    private static void putLid(ByteBuffer packet, Lid lid) {
        packet.putChar((char) lid.value()).putChar('\0');
    }

    /** Whether ibsim returned the packet, having found no route or no client for it. */
    static boolean isBounced(ByteBuffer packet) {
        return packet.getInt(STATUS) != 0;
    }

    static Mad mad(ByteBuffer packet) {
        return Mad.read(packet.position(MAD));
    }

    static Received read(ByteBuffer packet, int entryPort) {
        Mad mad = mad(packet);
        int sourceQp = packet.getInt(SOURCE_QP) & 0xff_ffff;
        var source = new Address(
                Lid.of(packet.getChar(SLID)), sourceQp, sourceQp == 0 ? 0 : Address.GSI_Q_KEY, 0, 0, 0, null);
        Received received = Received.of(mad, source, packet.getInt(DESTINATION_QP) == 0 ? 0 : 1, entryPort);
        return mad.isRmpp() && mad.get(Header.RMPP_TYPE) == 0 ? wholeMessage(received, packet) : received;
    }

    /**
     * Reads a message whose sender, such as OpenSM under the preload library, left RMPP to the kernel. It arrives as
     * one packet, truncated to fit. It must not be acknowledged, since the sender would take the ACK for a new request.
     */
    private static Received wholeMessage(Received received, ByteBuffer packet) {
        long length = packet.getLong(LENGTH);
        if (length >= Mad.SIZE) {
            return received.cutShort();
        }
        int end = MAD + (int) Math.max(length, received.mad().madClass().headerLength());
        return received.with(Mad.read(packet.limit(end).position(MAD))).reassembled();
    }
}
