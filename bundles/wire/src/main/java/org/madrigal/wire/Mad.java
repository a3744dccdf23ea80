package org.madrigal.wire;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A management datagram: one packet of 256 bytes or, with RMPP active, a message of any length or one of its segments.
 * With RMPP active the headers and the data are kept apart, so that segments share their message's data. Immutable: no
 * buffer is lent or must be given back.
 */
public final class Mad {
    /** The length of a packet. */
    public static final int SIZE = 256;

    static final int COMMON_HEADER = 24;
    static final int INITIAL_PATH = 128;
    static final int RETURN_PATH = 192;

    /** A whole packet, or only the headers where {@link #tail} has the data. */
    private final byte[] head;

    private final @Nullable Payload tail;

    Mad(byte[] head, @Nullable Payload tail) {
        this.head = head;
        this.tail = tail;
    }

    /** Starts from base version 1, with every other field and the data 0. */
    public static MadBuilder builder(MadClass madClass, Method method, int attributeId) {
        return new MadBuilder(madClass, method, attributeId);
    }

    /**
     * Takes a copy of all that remains in the buffer. Without RMPP a short packet is filled up with zeros. The buffer
     * is left at its limit, and may be used again at once.
     *
     * @throws IllegalArgumentException for less than the common header, or more than a packet without RMPP
     */
    public static Mad read(ByteBuffer bytes) {
        int length = bytes.remaining();
        if (length < COMMON_HEADER) {
            throw new IllegalArgumentException("a MAD has at least " + COMMON_HEADER + " bytes, not " + length);
        }
        byte[] copy = new byte[Math.max(length, SIZE)];
        bytes.get(copy, 0, length);
        var packet = new Mad(copy, null);
        if (packet.isRmpp() && length != SIZE) {
            int headers = packet.headerLength();
            return new Mad(Arrays.copyOf(copy, headers), Payload.wrap(copy, headers, Math.max(0, length - headers)));
        }
        if (length > SIZE) {
            throw new IllegalArgumentException("a MAD without RMPP has " + SIZE + " bytes, not " + length);
        }
        return packet;
    }

    /** Any header field, unsigned. */
    public long get(Header field) {
        return field.read(head);
    }

    public MadClass madClass() {
        int id = classId();
        return new MadClass(id, (int) get(Header.CLASS_VERSION), MadClass.hasOui(id) ? (int) get(Header.OUI) : 0);
    }

    public Method method() {
        return Method.of((int) get(Header.METHOD));
    }

    public Status status() {
        return new Status((int) get(isDirected() ? Header.DR_STATUS : Header.STATUS));
    }

    public long transactionId() {
        return get(Header.TRANSACTION_ID);
    }

    public int attributeId() {
        return (int) get(Header.ATTRIBUTE_ID);
    }

    /** The attribute modifier, unsigned. */
    public long modifier() {
        return get(Header.ATTRIBUTE_MODIFIER);
    }

    /** By its method or, in baseboard management, by its modifier. */
    public boolean isResponse() {
        return method().isResponse() || (classId() == MadClass.BASEBOARD && (modifier() & 1) != 0);
    }

    /** Whether this is a directed-route SMP. */
    public boolean isDirected() {
        return classId() == MadClass.DIRECTED_SMP.id();
    }

    /** Whether the class has RMPP and the Active flag is set. */
    public boolean isRmpp() {
        return MadClass.supportsRmpp(classId()) && get(Header.RMPP_ACTIVE) != 0;
    }

    /** The initial path of a directed-route SMP, cut to the 63 hops that there is room for. */
    public DirectedRoute route() {
        int hops = Math.min((int) get(Header.DR_HOP_COUNT), DirectedRoute.MAX_HOPS);
        return new DirectedRoute(Arrays.copyOfRange(head, INITIAL_PATH + 1, INITIAL_PATH + 1 + hops));
    }

    /** An entry of a directed-route SMP's initial path. */
    public int initialPath(int hop) {
        return Byte.toUnsignedInt(head[pathEntry(INITIAL_PATH, hop)]);
    }

    /** An entry of a directed-route SMP's return path. */
    public int returnPath(int hop) {
        return Byte.toUnsignedInt(head[pathEntry(RETURN_PATH, hop)]);
    }

    /** All headers: the first gather element. */
    public Payload headers() {
        return Payload.wrap(head, 0, headerLength());
    }

    /** What follows the headers: the second gather element. For an SMP, its 64 bytes of data without the paths. */
    public Payload data() {
        return tail != null
                ? tail
                : Payload.wrap(head, headerLength(), madClass().dataLength());
    }

    /** The total length, headers included. */
    public int length() {
        return tail == null ? SIZE : head.length + tail.length();
    }

    /** Appends all {@link #length()} bytes to a buffer, which must have room for them. */
    public void writeTo(ByteBuffer target) {
        target.put(head);
        if (tail != null) {
            tail.writeTo(target);
        }
    }

    /** The first 256 bytes, filled up with zeros: what a link would carry. */
    public Mad toPacket() {
        if (tail == null) {
            return this;
        }
        byte[] packet = Arrays.copyOf(head, SIZE);
        tail.copyTo(packet, head.length, SIZE - head.length);
        return new Mad(packet, null);
    }

    public Mad with(Header field, long value) {
        return toBuilder().set(field, value).build();
    }

    public MadBuilder toBuilder() {
        return new MadBuilder(head.clone(), tail);
    }

    /**
     * Starts the response to this request: the same class, attribute, transaction and route, the answering method, a
     * good status and no data.
     */
    public MadBuilder response() {
        MadBuilder response = toBuilder()
                .set(Header.METHOD, method().response().code())
                .status(Status.OK)
                .rmpp(false)
                .data(Payload.EMPTY);
        return isDirected() ? response.set(Header.DR_DIRECTION, 1) : response;
    }

    /** All from an offset on, which for the standard one is {@link #data}. */
    Payload from(int offset) {
        int start = headerLength();
        if (offset < start) {
            return Payload.join(List.of(Payload.wrap(head, offset, start - offset), data()));
        }
        Payload data = data();
        int skipped = Math.min(offset - start, data.length());
        return skipped == 0 ? data : data.slice(skipped, data.length() - skipped);
    }

    /** A copy with 64 bits replaced. */
    Mad withWord(int offset, long value) {
        if (tail == null || offset < head.length) {
            byte[] copy = head.clone();
            Bits.write(copy, offset * Byte.SIZE, Long.SIZE, value);
            return new Mad(copy, tail);
        }
        byte[] data = tail.toByteArray();
        ByteBuffer.wrap(data).putLong(offset - head.length, value);
        return new Mad(head, Payload.wrap(data));
    }

    static int pathEntry(int path, int hop) {
        return path + (int) Bits.require("a hop", hop, 6);
    }

    private int classId() {
        return Byte.toUnsignedInt(head[1]);
    }

    private int headerLength() {
        return MadClass.headerLength(classId());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Mad mad && bytes().equals(mad.bytes());
    }

    @Override
    public int hashCode() {
        return bytes().hashCode();
    }

    private ByteBuffer bytes() {
        var bytes = ByteBuffer.allocate(length());
        writeTo(bytes);
        return bytes.flip();
    }

    /** Class, method and attribute; never a key or data. */
    @Override
    public String toString() {
        return "%s %s(0x%04x)".formatted(madClass(), method(), attributeId());
    }
}
