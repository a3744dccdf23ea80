package org.madrigal.launcher.internal.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * All that the launcher sends on a connection. Closing the connection cancels it.
 *
 * @param awaitPorts whether to wait for the ports first, and to fail if one of them did
 * @param folder what relative paths are relative to
 * @param lines console lines, run until one fails
 */
public record Request(boolean awaitPorts, String folder, List<String> lines) {
    private static final int VERSION = 1;

    /** More than Linux lets a command line hold by default. */
    private static final int MAX_BYTES = 4 << 20;

    public void writeTo(DataOutputStream out) throws IOException {
        // No argument of a program can hold a NUL.
        List<String> fields = new ArrayList<>(lines);
        fields.add(0, folder);
        byte[] text = String.join("\0", fields).getBytes(UTF_8);
        out.writeInt(VERSION);
        out.writeBoolean(awaitPorts);
        out.writeInt(text.length);
        out.write(text);
        out.flush();
    }

    public static Request readFrom(DataInputStream in) throws IOException, Failure {
        if (in.readInt() != VERSION) {
            throw new Failure("the running instance is of another release: stop and start it");
        }
        boolean awaitPorts = in.readBoolean();
        int length = in.readInt();
        if (length < 0 || length > MAX_BYTES) {
            throw new Failure("the commands are longer than " + MAX_BYTES + " bytes");
        }
        byte[] text = new byte[length];
        in.readFully(text);
        List<String> fields = List.of(new String(text, UTF_8).split("\0", -1));
        return new Request(awaitPorts, fields.get(0), fields.subList(1, fields.size()));
    }
}
