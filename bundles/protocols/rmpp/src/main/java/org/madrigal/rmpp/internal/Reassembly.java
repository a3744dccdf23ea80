package org.madrigal.rmpp.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Payload;

/** Puts the segments of one message in order, without copying them, and checks that they agree on where it ends. */
final class Reassembly {
    private static final long UNKNOWN = 0;

    private final Mad first;
    private final int classHeader;
    private final List<Payload> inOrder = new ArrayList<>();
    private final Map<Long, Payload> early = new HashMap<>();

    /** The number of the last segment, once the first has announced it or that one has come. */
    private long last;

    private long highest;
    private long length;

    Reassembly(Mad first) {
        this.first = first;
        classHeader = Packets.classHeader(first.madClass());
        long announced = first.get(Header.RMPP_PAYLOAD_LENGTH);
        last = first.get(Header.RMPP_LAST) != 0 ? 1 : (announced + Packets.PAYLOAD - 1) / Packets.PAYLOAD;
    }

    /** The data that the first segment promises. A sender need not know, and then promises none. */
    long announcedLength() {
        return last <= 1 ? 0 : first.get(Header.RMPP_PAYLOAD_LENGTH) - last * classHeader;
    }

    /** The data that has come. */
    long length() {
        return length;
    }

    /** The highest segment with no gap before it. */
    long contiguous() {
        return inOrder.size();
    }

    boolean has(long number) {
        return number <= contiguous() || early.containsKey(number);
    }

    boolean endsAt(long number) {
        return number == last;
    }

    boolean isWhole() {
        return endsAt(contiguous());
    }

    void add(long number, Mad segment) throws Violation {
        boolean flagged = segment.get(Header.RMPP_LAST) != 0;
        if (flagged && last == UNKNOWN) {
            last = number;
        }
        highest = Math.max(highest, number);
        if (flagged != endsAt(number) || (last != UNKNOWN && highest > last)) {
            throw new Violation(
                    Fault.BAD_LENGTH,
                    "segment %d of %d came %s the Last flag".formatted(highest, last, flagged ? "with" : "without"));
        }
        Payload data = flagged ? withoutPadding(segment) : segment.data();
        length += data.length();
        if (number > contiguous() + 1) {
            early.put(number, data);
            return;
        }
        for (Payload part = data; part != null; part = early.remove(contiguous() + 1)) {
            inOrder.add(part);
        }
    }

    Mad message() {
        return first.toBuilder().rmpp(true).data(Payload.join(inOrder)).build();
    }

    private Payload withoutPadding(Mad segment) throws Violation {
        // Linux takes a length beyond the segment to mean that there is no padding.
        long used = Math.min(Packets.PAYLOAD, segment.get(Header.RMPP_PAYLOAD_LENGTH));
        if (used < classHeader) {
            throw new Violation(
                    Fault.BAD_LENGTH, "the last segment's length, " + used + ", does not cover its headers");
        }
        return segment.data().slice(0, (int) used - classHeader);
    }
}
