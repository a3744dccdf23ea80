package org.madrigal.wire;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills in the headers and data of one MAD, on one thread. It is spent once it has built it. */
public final class MadBuilder {
    private static final int RMPP_HEADER_END = 36;
    private static final int RMPP_DATA = 1;

    private byte[] head;

    /** Data that is not in {@link #head}. */
    private @Nullable Payload data;

    private boolean describeTransfer;

    MadBuilder(byte[] head, @Nullable Payload data) {
        this.head = head;
        this.data = data;
    }

    MadBuilder(MadClass madClass, Method method, int attributeId) {
        this(new byte[Mad.SIZE], null);
        set(Header.BASE_VERSION, 1);
        set(Header.CLASS, madClass.id());
        set(Header.CLASS_VERSION, madClass.version());
        set(Header.METHOD, method.code());
        set(Header.ATTRIBUTE_ID, attributeId);
        if (madClass.hasOui()) {
            set(Header.OUI, madClass.oui());
        }
    }

    /** Sets one header field and leaves its neighbours, in the same byte too, as they are. */
    public MadBuilder set(Header field, long value) {
        field.write(head(), value);
        return this;
    }

    public MadBuilder modifier(long modifier) {
        return set(Header.ATTRIBUTE_MODIFIER, modifier);
    }

    public MadBuilder status(Status status) {
        return set(classId() == MadClass.DIRECTED_SMP.id() ? Header.DR_STATUS : Header.STATUS, status.code());
    }

    /**
     * Makes an SMP a directed-route one that starts out on this route.
     *
     * @throws IllegalArgumentException for any other class
     */
    public MadBuilder route(DirectedRoute route) {
        if (!madClass().isSmp()) {
            throw new IllegalArgumentException(
                    "only an SMP can take a directed route: class " + madClass() + " needs a LID");
        }
        set(Header.CLASS, MadClass.DIRECTED_SMP.id());
        set(Header.DR_HOP_POINTER, 0);
        set(Header.DR_HOP_COUNT, route.hops());
        set(Header.DR_SLID, Lid.PERMISSIVE.value());
        set(Header.DR_DLID, Lid.PERMISSIVE.value());
        Arrays.fill(head, Mad.INITIAL_PATH, Mad.SIZE, (byte) 0);
        for (int hop = 1; hop <= route.hops(); hop++) {
            head[Mad.INITIAL_PATH + hop] = (byte) route.port(hop);
        }
        return this;
    }

    /** Records in a directed-route SMP the port that it came in on. */
    public MadBuilder returnPath(int hop, int port) {
        head()[Mad.pathEntry(Mad.RETURN_PATH, hop)] = (byte) Bits.require("a port number", port, 8);
        return this;
    }

    /** Replaces the data. More than one packet holds needs {@link #rmpp}. */
    public MadBuilder data(Payload newData) {
        data = newData;
        return this;
    }

    /** Replaces the data with an attribute, at the offset that its {@link ClassFormat} gives. */
    public MadBuilder data(Attribute<?> attribute) {
        return data(attribute.type(), attribute.toPayload());
    }

    /**
     * Makes this an RMPP message of records, which {@link AttributeType#readTable} reads. They lie back to back, except that
     * the SA pads each to a multiple of eight bytes and states that stride.
     *
     * @throws IllegalArgumentException in a class that has no RMPP
     */
    public <A extends Attribute<A>> MadBuilder table(AttributeType<A> type, Stream<A> records) {
        boolean sa = classId() == MadClass.SA.id();
        byte[] padding = new byte[sa ? Math.floorMod(-type.size(), Long.BYTES) : 0];
        var table = new ByteArrayOutputStream();
        records.forEachOrdered(record -> {
            table.writeBytes(record.toPayload().toByteArray());
            table.writeBytes(padding);
        });
        if (sa) {
            set(Header.SA_ATTRIBUTE_OFFSET, table.size() == 0 ? 0 : (type.size() + padding.length) / Long.BYTES);
        }
        return rmpp(true).data(type, Payload.wrap(table.toByteArray()));
    }

    /**
     * With {@code true}, makes this a whole RMPP message: version 1, type DATA, the Active flag and the payload length
     * of its data. With {@code false}, clears the RMPP header where the class has one.
     *
     * @throws IllegalArgumentException for {@code true} in a class that has no RMPP
     */
    public MadBuilder rmpp(boolean active) {
        if (MadClass.supportsRmpp(classId())) {
            Arrays.fill(head(), Mad.COMMON_HEADER, RMPP_HEADER_END, (byte) 0);
        } else if (active) {
            throw new IllegalArgumentException("class " + madClass() + " has no RMPP");
        }
        describeTransfer = active;
        return active
                ? set(Header.RMPP_VERSION, 1).set(Header.RMPP_TYPE, RMPP_DATA).set(Header.RMPP_ACTIVE, 1)
                : this;
    }

    /**
     * Keeps the data of an RMPP message with no copy.
     *
     * @throws IllegalArgumentException for more data than a packet holds, without RMPP
     * @throws IllegalStateException the second time
     */
    public Mad build() {
        Mad mad = MadClass.supportsRmpp(classId()) && Header.RMPP_ACTIVE.read(head) != 0 ? gathered() : packet();
        head = new byte[0];
        return mad;
    }

    private MadBuilder data(AttributeType<?> type, Payload bytes) {
        int shift = type.shift();
        if (shift >= 0) {
            return data(shift == 0 ? bytes : Payload.join(List.of(Payload.wrap(new byte[shift]), bytes)));
        }
        int early = Math.min(-shift, bytes.length());
        bytes.copyTo(head(), type.format().dataOffset(), early);
        return data(bytes.slice(early, bytes.length() - early));
    }

    private Mad gathered() {
        MadClass madClass = madClass();
        Payload content = data != null ? data : new Mad(head, null).data();
        if (describeTransfer) {
            // Each segment repeats the class header, and the payload length counts every repeat.
            long segments = Math.max(1, (content.length() + madClass.dataLength() - 1L) / madClass.dataLength());
            set(Header.RMPP_PAYLOAD_LENGTH, content.length() + segments * (madClass.headerLength() - RMPP_HEADER_END));
        }
        return new Mad(Arrays.copyOf(head, madClass.headerLength()), content);
    }

    private Mad packet() {
        byte[] packet = head.length == Mad.SIZE ? head : Arrays.copyOf(head, Mad.SIZE);
        if (data != null) {
            MadClass madClass = madClass();
            if (data.length() > madClass.dataLength()) {
                throw new IllegalArgumentException("a MAD of class %s holds %d bytes of data without RMPP, not %d"
                        .formatted(madClass, madClass.dataLength(), data.length()));
            }
            int start = madClass.headerLength();
            data.copyTo(packet, start, data.length());
            Arrays.fill(packet, start + data.length(), start + madClass.dataLength(), (byte) 0);
        }
        return new Mad(packet, null);
    }

    private byte[] head() {
        if (head.length == 0) {
            throw new IllegalStateException("this builder has already built its MAD");
        }
        return head;
    }

    private int classId() {
        return (int) Header.CLASS.read(head());
    }

    private MadClass madClass() {
        return new Mad(head(), null).madClass();
    }
}
