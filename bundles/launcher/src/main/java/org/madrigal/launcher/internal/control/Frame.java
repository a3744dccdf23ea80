package org.madrigal.launcher.internal.control;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;

/** What follows a request, in both directions, is a run of frames: a kind byte, an int, and for some kinds that many bytes. */
public final class Frame {
    /** The instance's first frame. The launcher sends its request only then, so a hung instance never runs it late. */
    public static final byte READY = 'r';

    public static final byte OUT = 'o';
    public static final byte ERR = 'e';

    /** The instance's last frame, whose int is the exit status. */
    public static final byte EXIT = 'x';

    /** In place of a status: an instance with no container has run nothing, and leaves the request to one that has. */
    public static final int DECLINED = -1;

    /** To a console: what the user typed. A frame with no bytes ends the input. */
    public static final byte KEYS = 'k';

    /** To a console: the terminal's new size, with the columns in the int's upper half and the rows in its lower. */
    public static final byte SIZE = 's';

    public static final int MAX_KEYS = 4096;

    private static final int HEADER_BYTES = Byte.BYTES + Integer.BYTES;

    private Frame() {}

    public static ByteBuffer of(byte kind, int value) {
        return ByteBuffer.allocate(HEADER_BYTES).put(kind).putInt(value).flip();
    }

    public static ByteBuffer of(byte kind, byte[] bytes, int offset, int length) {
        return ByteBuffer.allocate(HEADER_BYTES + length)
                .put(kind)
                .putInt(length)
                .put(bytes, offset, length)
                .flip();
    }

    /** Reads a length and that many bytes. */
    public static byte[] readBytes(DataInputStream in, int limit) throws IOException, Failure {
        int length = in.readInt();
        if (length < 0 || length > limit) {
            throw new Failure("the input is longer than " + limit + " bytes");
        }
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return bytes;
    }
}
