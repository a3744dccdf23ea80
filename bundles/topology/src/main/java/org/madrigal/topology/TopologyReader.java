package org.madrigal.topology;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.madrigal.topology.internal.Parser;
import org.madrigal.topology.internal.Source;

/**
 * Reads what {@code ibnetdiscover} prints (plain, {@code -f}, {@code -g} or {@code -p}) and ibsim's net files.
 *
 * <p>Line ends, spacing, a byte order mark and terminal escape codes make no difference. Lines that belong to
 * something else, such as a prompt, are skipped with a warning. Each warning is one line that names the file.
 */
public final class TopologyReader {
    /** A dump of a full subnet has about 30 MB. */
    private static final int MAX_BYTES = 128 << 20;

    private TopologyReader() {}

    /**
     * Reads a file.
     *
     * @throws TopologyFormatException if it is damaged or contradicts itself
     * @throws IOException if it cannot be read; the message names the file and the cause
     */
    public static Topology read(Path file, Consumer<String> warnings) throws IOException {
        // Unlike those of Files, the exceptions of this stream say what is wrong.
        try (InputStream bytes = new FileInputStream(file.toFile())) {
            return read(file.toString(), bytes, warnings);
        }
    }

    /** Reads a stream to its end and leaves it open. Messages call it by the name. */
    public static Topology read(String name, InputStream bytes, Consumer<String> warnings) throws IOException {
        var source = new Source(name, warnings, TopologyFormatException::new);
        var parser = new Parser(source);
        BufferedReader lines = source.text(bytes, "a topology file", MAX_BYTES);
        int number = 0;
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            parser.parse(++number, line);
        }
        return new Assembler(source, parser.nodes()).assemble(parser.origin());
    }
}
