package org.madrigal.rmpp.internal;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;

/** The status of a STOP, which is the first of these, or of an ABORT. */
enum Fault {
    NO_RESOURCES(1, "out of resources"),
    TOO_SLOW(118, "total time too long"),
    BAD_LENGTH(119, "Last flag and length disagree"),
    BAD_FIRST(120, "First flag and segment number disagree"),
    BAD_TYPE(121, "bad type"),
    WINDOW_TOO_SMALL(122, "window too small"),
    SEGMENT_TOO_BIG(123, "segment number too big"),
    BAD_STATUS(124, "illegal status"),
    BAD_VERSION(125, "unsupported version"),
    TOO_MANY_RETRIES(126, "too many retries"),
    UNSPECIFIED(127, "unspecified");

    private final int code;
    private final String meaning;

    Fault(int code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }

    /** Empty where the status does not belong to the packet's type. */
    static Optional<Fault> of(Mad packet) {
        return Arrays.stream(values())
                .filter(fault -> fault.code == packet.get(Header.RMPP_STATUS) && fault.type() == Packets.type(packet))
                .findAny();
    }

    int code() {
        return code;
    }

    int type() {
        return this == NO_RESOURCES ? Packets.STOP : Packets.ABORT;
    }

    /** The name of the counter for packets that are dropped for this. */
    String counter() {
        return "rmpp-" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Override
    public String toString() {
        return "%s %d, %s".formatted(type() == Packets.STOP ? "STOP" : "ABORT", code, meaning);
    }
}
