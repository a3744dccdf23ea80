package org.madrigal.topology.internal.lists;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.madrigal.topology.internal.Source;

/**
 * Reads the files with one entry a line and {@code #} comments that go with a fabric, such as name maps and thresholds.
 * Line ends, a byte order mark, spaces around a line and typographic quotes make no difference.
 */
public final class ListFile {
    /** A name map of a full subnet has about 3 MB. */
    public static final int MAX_BYTES = 16 << 20;

    private ListFile() {}

    /**
     * Hands over each line that is neither blank nor a comment. Each warning is one line that names file and line.
     *
     * @param failure makes the exception for a file that is refused
     * @throws IOException if the file cannot be read, or {@code entries} throws an {@link IllegalArgumentException}
     */
    public static void read(
            Path file, Consumer<String> warnings, Function<String, IOException> failure, Entries entries)
            throws IOException {
        var source = new Source(file.toString(), warnings, failure);
        try (InputStream bytes = new FileInputStream(file.toFile())) {
            BufferedReader lines = source.text(bytes, "such a list", MAX_BYTES);
            int count = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                int number = ++count;
                String entry = plain(source.whole(number, line));
                try {
                    if (!entry.isEmpty() && !entry.startsWith("#")) {
                        entries.accept(entry, problem -> source.warn(number, problem));
                    }
                } catch (IllegalArgumentException e) {
                    throw source.error(number, String.valueOf(e.getMessage()));
                }
            }
        }
    }

    private static String plain(String line) {
        return line.replace('\u00a0', ' ')
                .replace('\u201c', '"')
                .replace('\u201d', '"')
                .strip();
    }

    /** Takes a file's entries. */
    @FunctionalInterface
    public interface Entries {
        /** What is given to {@code warn} is reported with the file and this line. */
        void accept(String entry, Consumer<String> warn);
    }
}
