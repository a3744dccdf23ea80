package org.madrigal.launcher.internal.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.madrigal.launcher.internal.control.Failure;

/** Ends an instance at its first OutOfMemoryError, after which any of its threads may be dead, and tells of it afterwards. */
final class OutOfMemory {
    /** The exit status of ExitOnOutOfMemoryError. */
    static final int EXIT_STATUS = 3;

    private static final String ADVICE =
            "the instance ran out of memory and ended: raise -Xmx in JAVA_OPTS, as in JAVA_OPTS=-Xmx4g";

    /** A shell writes the line, since the JVM may be unable to. It goes to karaf.out too. */
    static final List<String> JVM_OPTIONS = List.of(
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:OnOutOfMemoryError=echo \"$(date +%FT%T) | ERROR | " + Failure.line(ADVICE)
                    + "\" | tee -a log/karaf.log");

    private static final String LAST_WORDS = "Terminating due to java.lang.OutOfMemoryError: ";

    private OutOfMemory() {}

    /** What to tell the user, if the JVM's output shows that its memory ran out. */
    static Optional<String> reportedIn(Path output) throws IOException {
        if (!Files.isReadable(output)) {
            return Optional.empty();
        }
        try (Stream<String> lines = Files.lines(output, ISO_8859_1)) {
            return lines.filter(line -> line.startsWith(LAST_WORDS) || line.endsWith(ADVICE))
                    .reduce((earlier, later) -> later)
                    .map(line -> line.endsWith("Metaspace")
                            ? "the instance ran out of memory and ended: raise -XX:MaxMetaspaceSize in JAVA_OPTS"
                            : ADVICE);
        }
    }
}
