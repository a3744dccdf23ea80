package org.madrigal.topology.internal;

import java.io.IOException;
import java.io.Reader;

/** Keeps one character more of a line than is allowed, so that a file with no line ends is never held in memory. */
final class ShortLines extends Reader {
    static final int MAX_LENGTH = 4096;

    private final Reader text;
    private int column;

    ShortLines(Reader text) {
        this.text = text;
    }

    @Override
    public int read(char[] into, int start, int length) throws IOException {
        int end = start;
        while (end == start && length > 0) {
            int count = text.read(into, start, length);
            if (count < 0) {
                return count;
            }
            for (int at = start; at < start + count; at++) {
                column = into[at] == '\n' || into[at] == '\r' ? 0 : column + 1;
                if (column <= MAX_LENGTH + 1) {
                    into[end++] = into[at];
                }
            }
        }
        return end - start;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
