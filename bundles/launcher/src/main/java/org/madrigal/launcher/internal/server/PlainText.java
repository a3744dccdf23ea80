package org.madrigal.launcher.internal.server;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Drops ANSI control sequences: Karaf's help and grep colour their text even where there is no terminal. */
final class PlainText extends FilterOutputStream {
    private static final byte ESCAPE = 0x1B;

    private enum State {
        TEXT,
        ESCAPED,
        SEQUENCE
    }

    private State state = State.TEXT;

    PlainText(OutputStream out) {
        super(out);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        byte[] text = new byte[length];
        int kept = 0;
        for (int i = offset; i < offset + length; i++) {
            byte next = bytes[i];
            if (state == State.SEQUENCE) {
                state = next >= '@' ? State.TEXT : State.SEQUENCE;
            } else if (next == ESCAPE) {
                state = State.ESCAPED;
            } else if (state == State.ESCAPED && next == '[') {
                state = State.SEQUENCE;
            } else {
                state = State.TEXT;
                text[kept++] = next;
            }
        }
        out.write(text, 0, kept);
    }
}
