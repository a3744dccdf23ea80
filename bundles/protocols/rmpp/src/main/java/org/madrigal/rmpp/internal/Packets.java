package org.madrigal.rmpp.internal;

import java.util.List;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadBuilder;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Payload;

/** Makes the packets of a transfer. Each repeats the headers of its message, or of the packet that it answers. */
final class Packets {
    static final int VERSION = 1;

    static final int DATA = 1;
    static final int ACK = 2;
    static final int STOP = 3;
    static final int ABORT = 4;

    /** What follows the RMPP header. Payload lengths count all of it, so the class header once for each segment. */
    static final int PAYLOAD = 220;

    static final int RESPONSE_BIT = 0x80;

    private static final Payload ZEROS = Payload.wrap(new byte[PAYLOAD]);

    private Packets() {}

    static int type(Mad packet) {
        return (int) packet.get(Header.RMPP_TYPE);
    }

    static int classHeader(MadClass madClass) {
        return PAYLOAD - madClass.dataLength();
    }

    static int segmentCount(Mad message) {
        int size = message.madClass().dataLength();
        return Math.max(1, (message.data().length() + size - 1) / size);
    }

    /** A segment, counted from 1, that shares the message's data. */
    static Mad segment(Mad message, int number, int count) {
        int size = message.madClass().dataLength();
        Payload all = message.data();
        int from = (number - 1) * size;
        Payload data = all.slice(from, Math.min(size, all.length() - from));
        int padding = count * size - all.length();
        int length = number == count ? PAYLOAD - padding : number == 1 ? count * PAYLOAD - padding : 0;
        return start(message, DATA, 0, number, length)
                .set(Header.RMPP_FIRST, number == 1 ? 1 : 0)
                .set(Header.RMPP_LAST, number == count ? 1 : 0)
                .data(number == count ? Payload.join(List.of(data, ZEROS.slice(0, padding))) : data)
                .build();
    }

    static Mad ack(Mad answered, long segment, long windowLast) {
        return reversed(answered, control(answered, ACK, 0, segment, windowLast));
    }

    /** The STOP or ABORT that answers a packet. */
    static Mad refusal(Mad answered, Fault fault) {
        return reversed(answered, control(answered, fault.type(), fault.code(), 0, 0));
    }

    /** The ABORT by which a sender gives its message up. It travels as the segments do, so its method is theirs. */
    static Mad withdrawal(Mad message, Fault fault) {
        return control(message, ABORT, fault.code(), 0, 0).build();
    }

    private static Mad reversed(Mad answered, MadBuilder answer) {
        return answer.set(Header.METHOD, answered.method().code() ^ RESPONSE_BIT)
                .build();
    }

    private static MadBuilder control(Mad model, int type, int status, long segment, long windowLast) {
        return start(model, type, status, segment, windowLast)
                .set(Header.RMPP_FIRST, 0)
                .set(Header.RMPP_LAST, 0)
                .data(ZEROS.slice(0, model.madClass().dataLength()));
    }

    private static MadBuilder start(Mad model, int type, int status, long segment, long lengthOrWindow) {
        return model.toBuilder()
                .set(Header.RMPP_VERSION, VERSION)
                .set(Header.RMPP_TYPE, type)
                .set(Header.RMPP_STATUS, status)
                .set(Header.RMPP_SEGMENT, segment)
                .set(Header.RMPP_PAYLOAD_LENGTH, lengthOrWindow);
    }
}
