package org.madrigal.capture.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.madrigal.api.agent.Snooper;

/**
 * The format that Wireshark reads InfiniBand from, and that ibdump writes: pcap 2.4 whose records are Endace's ERF. The
 * packets that this side sent are on ERF interface 1, and those that it received on 0.
 */
final class Pcap {
    private static final int MAGIC_NANOSECONDS = 0xA1B2_3C4D;
    private static final int LINKTYPE_ERF = 197;
    private static final int FILE_HEADER = 24;
    private static final int RECORD_HEADER = 16;

    private static final int ERF_HEADER = 16;
    private static final byte ERF_INFINIBAND = 21;
    private static final int ERF_VARYING_LENGTH = 0x04;

    private Pcap() {}

    static ByteBuffer fileHeader() {
        return ByteBuffer.allocate(FILE_HEADER)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(MAGIC_NANOSECONDS)
                .putShort((short) 2)
                .putShort((short) 4)
                .putLong(0)
                .putInt(0xFFFF)
                .putInt(LINKTYPE_ERF)
                .flip();
    }

    static ByteBuffer record(Snooper.Packet packet) {
        Instant time = packet.time();
        int onWire = Frame.length(packet);
        int length = ERF_HEADER + onWire;
        long fractionOfSecond = ((long) time.getNano() << 32) / TimeUnit.SECONDS.toNanos(1);
        ByteBuffer record = ByteBuffer.allocate(RECORD_HEADER + length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt((int) time.getEpochSecond())
                .putInt(time.getNano())
                .putInt(length)
                .putInt(length)
                .putLong(time.getEpochSecond() << 32 | fractionOfSecond)
                .order(ByteOrder.BIG_ENDIAN)
                .put(ERF_INFINIBAND)
                .put((byte) (ERF_VARYING_LENGTH | (packet.isOutbound() ? 1 : 0)))
                .putShort((short) length)
                .putShort((short) 0)
                .putShort((short) onWire);
        Frame.write(packet, record);
        return record.flip();
    }
}
