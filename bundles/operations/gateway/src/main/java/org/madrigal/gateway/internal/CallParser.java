package org.madrigal.gateway.internal;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Mad;

/**
 * Splits a connection's bytes into calls. A call is its kind and its body's length, each 32 bits in the machine's byte
 * order, and then the body. Memory is allocated as bytes arrive, not for the announced length.
 */
final class CallParser {
    static final int VERSION = 2;
    static final int LONGEST_MESSAGE = 64 << 20;

    static final int HELLO = 1;
    static final int DESCRIBE = 2;
    static final int OPEN = 3;
    static final int CONTROL = 4;
    static final int REGISTER = 5;
    static final int UNREGISTER = 6;
    static final int SEND = 7;
    static final int HOLD_ISSM = 8;
    static final int POST = 9;

    private static final int FIRST_VERSION = 1;
    private static final int LONGEST_HELLO = 8192;
    private static final int REGISTRATION = 24;
    private static final byte[] NOTHING = {};

    private final ByteBuffer header = ByteBuffer.allocate(2 * Integer.BYTES).order(ByteOrder.nativeOrder());
    private byte[] body = NOTHING;
    private int filled;

    /**
     * Consumes bytes up to the end of the next call, and returns that call. Null if the input ends first.
     *
     * @throws ProtocolException for a malformed call, after which the stream is unusable
     */
    @Nullable
    Call next(ByteBuffer input) throws ProtocolException {
        while (header.hasRemaining()) {
            if (!input.hasRemaining()) {
                return null;
            }
            header.put(input.get());
        }
        int kind = header.getInt(0);
        int length = header.getInt(Integer.BYTES);
        checkLength(kind, length);

        int count = Math.min(length - filled, input.remaining());
        if (filled + count > body.length) {
            body = Arrays.copyOf(body, Math.min(length, 2 * (filled + count)));
        }
        input.get(body, filled, count);
        filled += count;
        if (filled < length) {
            return null;
        }
        ByteBuffer whole = ByteBuffer.wrap(body).order(ByteOrder.nativeOrder());
        header.clear();
        body = NOTHING;
        filled = 0;
        return decode(kind, whole);
    }

    /** The bytes that are held for an unfinished call. */
    int held() {
        return body.length;
    }

    private static void checkLength(int kind, int length) throws ProtocolException {
        boolean fits = switch (kind) {
            case HELLO -> length >= 2 * Integer.BYTES && length <= LONGEST_HELLO;
            case DESCRIBE, OPEN -> length == 0;
            case CONTROL, UNREGISTER, HOLD_ISSM -> length == Integer.BYTES;
            case REGISTER -> length == REGISTRATION;
            case POST -> length == UserMad.HEADER + Mad.SIZE;
            case SEND -> length >= UserMad.HEADER && length <= UserMad.HEADER + LONGEST_MESSAGE;
            default -> throw new ProtocolException("there is no call " + Integer.toUnsignedString(kind));
        };
        if (!fits) {
            throw new ProtocolException("call " + kind + " cannot have " + Integer.toUnsignedString(length) + " bytes");
        }
    }

    private static Call decode(int kind, ByteBuffer body) throws ProtocolException {
        return switch (kind) {
            case HELLO -> hello(body);
            case DESCRIBE -> new Call.Describe();
            case OPEN -> new Call.Open();
            case CONTROL -> new Call.Control(body.getInt());
            case REGISTER -> new Call.Register(registration(body));
            case UNREGISTER -> new Call.Unregister(body.getInt());
            case HOLD_ISSM -> new Call.HoldIssm(body.getInt() != 0);
            case POST -> new Call.Post(body);
            default -> new Call.Send(body);
        };
    }

    private static Call hello(ByteBuffer body) throws ProtocolException {
        int version = body.getInt();
        if (version < FIRST_VERSION || version > VERSION) {
            throw new ProtocolException(
                    "the library speaks version %d of the protocol and the gateway %d: ".formatted(version, VERSION)
                            + "stop the instance and start it with the same release");
        }
        int pid = body.getInt();
        String[] names = StandardCharsets.UTF_8.decode(body).toString().split("\0", -1);
        if (names.length != 4 || !names[3].isEmpty()) {
            throw new ProtocolException("a greeting has three names, each ended by a zero byte");
        }
        return new Call.Hello(names[0], pid, names[1], names[2]);
    }

    private static Registration registration(ByteBuffer body) {
        long lowMethods = body.getLong();
        long highMethods = body.getLong();
        int oui = body.getInt();
        int classId = Byte.toUnsignedInt(body.get());
        int classVersion = Byte.toUnsignedInt(body.get());
        int rmppVersion = Byte.toUnsignedInt(body.get());
        return new Registration(
                classId, classVersion, oui, rmppVersion, BitSet.valueOf(new long[] {lowMethods, highMethods}));
    }
}
