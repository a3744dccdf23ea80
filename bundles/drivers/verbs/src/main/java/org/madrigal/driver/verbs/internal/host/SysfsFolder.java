package org.madrigal.driver.verbs.internal.host;

import static org.madrigal.driver.jnr.internal.LibC.C;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.madrigal.driver.jnr.internal.Native;
import org.madrigal.driver.verbs.internal.abi.Constants;

/** A folder of sysfs. Files are read with open(2) rather than Java's open64, which ibsim's preload library does not see. */
record SysfsFolder(Path path) {
    private static final int LONGEST_VALUE = 256;

    SysfsFolder in(Object name) {
        return new SysfsFolder(path.resolve(name.toString()));
    }

    String name() {
        return path.getFileName().toString();
    }

    boolean exists() {
        return path.toFile().list() != null;
    }

    /** The sorted names in this folder. Empty if the folder is absent. */
    List<String> entries() {
        String[] names = path.toFile().list();
        return names == null ? List.of() : Stream.of(names).sorted().toList();
    }

    String text(String file) throws IOException {
        String name = path.resolve(file).toString();
        int fd = Native.check(C.open(name, Constants.O_CLOEXEC), name);
        try {
            byte[] value = new byte[LONGEST_VALUE];
            int length = Native.check((int) C.read(fd, value, value.length), name);
            return new String(value, 0, length, StandardCharsets.UTF_8).replaceFirst("\n\\z", "");
        } finally {
            C.close(fd);
        }
    }

    /** The unsigned number that a file starts with, as in {@code 4: ACTIVE} or {@code 0x1f}. */
    long number(String file) throws IOException {
        return parsed(file, text -> {
            String word = text.split("[: ]", 2)[0];
            return word.startsWith("0x") ? Long.parseUnsignedLong(word.substring(2), 16) : Long.parseUnsignedLong(word);
        });
    }

    <T> T parsed(String file, Function<String, T> parser) throws IOException {
        String text = text(file).strip();
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new IOException(path.resolve(file) + " holds '" + text + "'", e);
        }
    }

    /** Reads a value that some devices lack, or fail to read while their link is down. */
    static <T> Optional<T> ifReadable(Read<T> read) {
        try {
            return Optional.of(read.value());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    interface Read<T> {
        T value() throws IOException;
    }
}
