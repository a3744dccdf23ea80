package org.madrigal.gateway.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;

/** Calls as the library writes them. */
final class Frames {
    private Frames() {}

    static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
    }

    static byte[] header(int kind, int length) {
        return buffer(8).putInt(kind).putInt(length).array();
    }

    static byte[] call(int kind, byte... body) {
        return buffer(8 + body.length).put(header(kind, body.length)).put(body).array();
    }

    static byte[] callWith(int kind, int number) {
        return call(kind, buffer(4).putInt(number).array());
    }

    static byte[] hello(int version, String names) {
        byte[] text = names.getBytes(StandardCharsets.UTF_8);
        return call(
                CallParser.HELLO,
                buffer(8 + text.length).putInt(version).putInt(42).put(text).array());
    }

    static byte[] register(MadClass madClass, long methods) {
        ByteBuffer body = buffer(24).putLong(methods).putLong(0).putInt(madClass.oui());
        return call(
                CallParser.REGISTER,
                body.put((byte) madClass.id()).put((byte) madClass.version()).array());
    }

    /** The same as a Post. */
    static byte[] posted(byte[] send) {
        return call(CallParser.POST, Arrays.copyOfRange(send, 8, send.length));
    }

    /** From agent 0 to QP1. */
    static byte[] send(Mad mad, Lid to, int timeoutMillis) {
        ByteBuffer body = buffer(UserMad.HEADER + mad.length()).putInt(8, timeoutMillis);
        body.order(ByteOrder.BIG_ENDIAN).putInt(20, 1).putShort(28, (short) to.value());
        mad.writeTo(body.position(UserMad.HEADER));
        return call(CallParser.SEND, body.array());
    }
}
