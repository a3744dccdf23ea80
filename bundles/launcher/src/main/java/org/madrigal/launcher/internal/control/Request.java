package org.madrigal.launcher.internal.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * What the launcher asks on a connection. Closing the connection cancels it. It names no role: the socket decides that.
 *
 * @param folder what relative paths are relative to
 */
public record Request(Kind kind, String folder, List<String> arguments) {
    /** The int that the launcher sends first. */
    public static final int VERSION = 2;

    /** More than Linux lets a command line hold by default. */
    public static final int MAX_BYTES = 4 << 20;

    public enum Kind {
        /** Waits for the bundles. */
        AWAIT_BUNDLES,
        /** Also waits for the ports, and fails if one of them did. */
        AWAIT_PORTS,
        /** Also waits for the HTTP server and deploy/, and says what a user of start should know. */
        AWAIT_START,
        /** The arguments are console lines, run until one fails. */
        LINES,
        /** The arguments are a command's name and its own arguments, which nothing parses. */
        COMMAND,
        /** The one argument is the terminal's type. */
        CONSOLE,
        STATUS,
        STATUS_JSON
    }

    public ByteBuffer encode() {
        // No argument of a program can hold a NUL.
        List<String> fields = new ArrayList<>(List.of(kind.name(), folder));
        fields.addAll(arguments);
        byte[] text = String.join("\0", fields).getBytes(UTF_8);
        return ByteBuffer.allocate(Integer.BYTES + text.length)
                .putInt(text.length)
                .put(text)
                .flip();
    }

    public static Request readFrom(DataInputStream in, int maxBytes) throws IOException, Failure {
        List<String> fields = List.of(new String(Frame.readBytes(in, maxBytes), UTF_8).split("\0", -1));
        for (Kind kind : Kind.values()) {
            if (fields.size() >= (kind == Kind.COMMAND ? 3 : 2) && kind.name().equals(fields.get(0))) {
                return new Request(kind, fields.get(1), fields.subList(2, fields.size()));
            }
        }
        throw new Failure("the request is not one of madrigal's");
    }
}
