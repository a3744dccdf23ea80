package org.madrigal.topology.internal;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.madrigal.wire.Printable;

/** The file being read, as far as its limits and messages need it. */
public final class Source {
    private static final int MAX_WARNINGS = 20;
    private static final int MAX_EXCERPT = 60;

    private final String name;
    private final Consumer<String> warnings;
    private final Function<String, IOException> failure;
    private int warned;

    /** @param failure makes the exception for a message */
    public Source(String name, Consumer<String> warnings, Function<String, IOException> failure) {
        this.failure = failure;
        this.name = name;
        this.warnings = warnings;
    }

    /** The bytes, which fail to read past a limit. {@code kind} reads on in "... has at most 16 MiB". */
    public InputStream bounded(InputStream bytes, String kind, int maxBytes) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(bytes)
                // The stream fails on reaching its count, even at the end of the file.
                .setMaxCount(maxBytes + 1L)
                .setOnMaxCount((max, count) -> {
                    throw error(kind + " has at most " + (maxBytes >> 20) + " MiB");
                })
                .get();
    }

    /** The same as text: UTF-8, or what a byte order mark says. */
    public BufferedReader text(InputStream bytes, String kind, int maxBytes) throws IOException {
        var marked = BOMInputStream.builder()
                .setInputStream(bounded(bytes, kind, maxBytes))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new BufferedReader(new ShortLines(new InputStreamReader(
                marked, Charset.forName(Objects.requireNonNullElse(marked.getBOMCharsetName(), "UTF-8")))));
    }

    /** Refuses a line that {@link #text} has cut short. */
    public String whole(int line, String text) throws IOException {
        if (text.length() > ShortLines.MAX_LENGTH) {
            throw error(line, "a line has at most " + ShortLines.MAX_LENGTH + " characters");
        }
        return text;
    }

    public IOException error(String problem) {
        return failure.apply(Printable.of(name + ": " + problem));
    }

    public IOException error(int line, String problem) {
        return failure.apply(at(line, problem));
    }

    public void warn(int line, String problem) {
        if (warned < MAX_WARNINGS) {
            warnings.accept(at(line, problem));
        } else if (warned == MAX_WARNINGS) {
            warnings.accept(at(line, "more warnings follow, and are not shown"));
        }
        warned++;
    }

    static String excerpt(String text) {
        return "'" + (text.length() > MAX_EXCERPT ? text.substring(0, MAX_EXCERPT) + "..." : text) + "'";
    }

    private String at(int line, String problem) {
        return Printable.of(name + ":" + line + ": " + problem);
    }
}
