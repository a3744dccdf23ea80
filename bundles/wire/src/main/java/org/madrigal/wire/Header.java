package org.madrigal.wire;

/** The fields of the MAD headers. Past the common ones, a field means something only in the classes that have it. */
public enum Header {
    BASE_VERSION(0, 8),
    CLASS(1, 8),
    CLASS_VERSION(2, 8),
    METHOD(3, 8),
    STATUS(4, 16),
    CLASS_SPECIFIC(6, 16),
    TRANSACTION_ID(8, 64),
    ATTRIBUTE_ID(16, 16),
    ATTRIBUTE_MODIFIER(20, 32),

    /** Both SMP classes. */
    M_KEY(24, 64),

    /** 1 on the way back. */
    DR_DIRECTION(4, 1),
    DR_STATUS(4, 1, 15),
    DR_HOP_POINTER(6, 8),
    DR_HOP_COUNT(7, 8),
    DR_SLID(32, 16),
    DR_DLID(34, 16),

    RMPP_VERSION(24, 8),
    RMPP_TYPE(25, 8),
    RMPP_RESPONSE_TIME(26, 5),
    RMPP_LAST(26, 5, 1),
    RMPP_FIRST(26, 6, 1),
    RMPP_ACTIVE(26, 7, 1),
    RMPP_STATUS(27, 8),
    RMPP_SEGMENT(28, 32),
    /** In a DATA segment. */
    RMPP_PAYLOAD_LENGTH(32, 32),
    /** In an ACK. */
    RMPP_WINDOW_LAST(32, 32),

    /** Classes 0x30 to 0x4F. */
    OUI(37, 24),

    SA_KEY(36, 64),
    /** The stride of the records, in words of eight bytes. */
    SA_ATTRIBUTE_OFFSET(44, 16),
    SA_COMPONENT_MASK(48, 64);

    private final int offset;
    private final int width;

    Header(int byteOffset, int width) {
        this(byteOffset, 0, width);
    }

    Header(int byteOffset, int bitsFromTop, int width) {
        this.offset = byteOffset * 8 + bitsFromTop;
        this.width = width;
    }

    long read(byte[] mad) {
        return Bits.read(within(mad), offset, width);
    }

    void write(byte[] mad, long value) {
        Bits.write(within(mad), offset, width, Bits.require(name(), value, width));
    }

    private byte[] within(byte[] mad) {
        if (offset + width > mad.length * 8) {
            throw new IllegalArgumentException("class 0x%02x has no %s".formatted(mad[1], this));
        }
        return mad;
    }
}
