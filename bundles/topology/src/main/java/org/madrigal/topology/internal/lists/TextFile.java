package org.madrigal.topology.internal.lists;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.madrigal.topology.internal.Source;

/** Reads a text as every topology file is read, for a parser in another bundle. */
public final class TextFile {
    private TextFile() {}

    /** {@code kind} reads on in "... has at most 16 MiB". Each line of the result ends in a line feed. */
    public static String read(
            String name, InputStream bytes, String kind, int maxBytes, Function<String, IOException> failure)
            throws IOException {
        var source = new Source(name, warning -> {}, failure);
        BufferedReader lines = source.text(bytes, kind, maxBytes);
        var text = new StringBuilder();
        int number = 0;
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            text.append(source.whole(++number, line)).append('\n');
        }
        return text.toString();
    }

    /** The first bytes of a file as text, to tell its format by. */
    public static String head(byte[] bytes) throws IOException {
        return new Source("", warning -> {}, IOException::new)
                .text(new ByteArrayInputStream(bytes), "", bytes.length)
                .lines()
                .collect(Collectors.joining("\n"));
    }
}
