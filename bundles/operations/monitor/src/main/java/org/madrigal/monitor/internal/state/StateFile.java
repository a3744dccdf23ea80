package org.madrigal.monitor.internal.state;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Printable;

/**
 * A file that is replaced in one step, and never overwritten if it could not be read. Every version has this frame:
 *
 * <pre>
 * "MADRIGAL" | version (4 bytes) | contents | CRC-32C of all before it (4 bytes)
 * </pre>
 */
public final class StateFile {
    private static final byte[] MAGIC = "MADRIGAL".getBytes(US_ASCII);
    private static final int HEADER = MAGIC.length + Integer.BYTES;
    private static final int MAX_BYTES = 1 << 28;

    private final Path file;
    private final int version;
    /** Why the file that is there must stay as it is. */
    private @Nullable String whyReadOnly;

    public interface Reader<T> {
        T read(DataInput in, int version) throws IOException;
    }

    public interface Writer {
        void write(DataOutput out) throws IOException;
    }

    private static final class NewerVersion extends IOException {
        private static final long serialVersionUID = 1;

        NewerVersion(int found, int newest) {
            super("is of version " + found + ", and this release reads only " + (newest == 1 ? "1" : "1 to " + newest));
        }
    }

    /** It is written in this version, and read in any up to it. */
    public StateFile(Path file, int version) {
        this.file = file;
        this.version = version;
    }

    /** Empty if there is no file, if a newer release wrote it, or if it was damaged and has been set aside. */
    public synchronized <T> Optional<T> read(Reader<T> reader, Consumer<String> warnings) {
        try {
            return Files.exists(file) ? Optional.of(readContents(reader)) : Optional.empty();
        } catch (NewerVersion e) {
            whyReadOnly = file + " " + e.getMessage() + ": use a newer release, or move the file";
            warnings.accept(whyReadOnly);
            return Optional.empty();
        } catch (IOException | RuntimeException e) {
            warnings.accept(file + " cannot be used (" + Printable.of(why(e)) + "), " + setAside());
            return Optional.empty();
        }
    }

    public synchronized void write(Writer writer) throws IOException {
        requireUsable();
        Path draft = Files.createDirectories(file.getParent()).resolve(file.getFileName() + ".new");
        try (var stream = new FileOutputStream(draft.toFile())) {
            var checked = new CheckedOutputStream(stream, new CRC32C());
            var out = new DataOutputStream(new BufferedOutputStream(checked, 1 << 16));
            out.write(MAGIC);
            out.writeInt(version);
            writer.write(out);
            out.flush();
            if (out.size() > MAX_BYTES - Integer.BYTES) {
                throw new IOException(file + " would have more than " + (MAX_BYTES >> 20) + " MiB");
            }
            out.writeInt((int) checked.getChecksum().getValue());
            out.flush();
            stream.getFD().sync();
        } catch (IOException e) {
            // On a full disk, half a draft would take the room that smaller files need.
            if (Files.isRegularFile(draft)) {
                Files.delete(draft);
            }
            throw e;
        }
        Files.move(draft, file, ATOMIC_MOVE);
    }

    public synchronized void delete() throws IOException {
        requireUsable();
        Files.deleteIfExists(file);
    }

    private static String why(Exception failure) {
        if (failure instanceof EOFException) {
            return "its contents end too soon";
        }
        boolean explainsItself = failure instanceof IOException || failure instanceof IllegalArgumentException;
        return explainsItself ? String.valueOf(failure.getMessage()) : "its contents make no sense";
    }

    private void requireUsable() throws IOException {
        if (whyReadOnly != null && Files.exists(file)) {
            throw new IOException(whyReadOnly);
        }
        whyReadOnly = null;
    }

    private <T> T readContents(Reader<T> reader) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            throw new IOException("it has more than " + (MAX_BYTES >> 20) + " MiB");
        }
        byte[] bytes = Files.readAllBytes(file);
        int end = bytes.length - Integer.BYTES;
        if (end < HEADER || !Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            throw new IOException("it is cut off, or no state file");
        }
        var sum = new CRC32C();
        sum.update(bytes, 0, end);
        if ((int) sum.getValue() != ByteBuffer.wrap(bytes).getInt(end)) {
            throw new IOException("its checksum is wrong");
        }
        int found = ByteBuffer.wrap(bytes).getInt(MAGIC.length);
        if (found < 1 || found > version) {
            throw new NewerVersion(found, version);
        }
        return reader.read(new DataInputStream(new ByteArrayInputStream(bytes, HEADER, end - HEADER)), found);
    }

    private String setAside() {
        Path aside = Stream.iterate(1, number -> number + 1)
                .map(number -> file.resolveSibling(file.getFileName() + ".damaged-" + number))
                .filter(path -> !Files.exists(path))
                .findFirst()
                .orElseThrow();
        try {
            Files.move(file, aside);
            return "and was set aside as " + aside.getFileName();
        } catch (IOException e) {
            whyReadOnly = file + " is damaged and in the way: move it";
            return "and cannot be set aside: " + e;
        }
    }
}
