package org.madrigal.itests.peers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;

/** The stock subnet manager, with its cache and log in a folder of its own. */
public final class OpenSm implements AutoCloseable {
    public static final String SUBNET_UP = "SUBNET UP";

    private final Path folder = Folders.scratch("opensm");
    private final Path log = folder.resolve("opensm.log");
    private final Child process;

    /**
     * Starts a command that runs {@code opensm}, adding the options that keep it away from the machine's files.
     *
     * @param settings the lines of its opensm.conf
     */
    public OpenSm(ProcessBuilder builder, String... settings) {
        Path config = folder.resolve("opensm.conf");
        try {
            Files.write(config, List.of(settings));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String flushEachLine = "-d2";
        builder.command().addAll(List.of("--config", config.toString(), "--log_file", log.toString(), flushEachLine));
        builder.environment().put("OSM_CACHE_DIR", folder.toString());
        builder.environment().put("OSM_TMP_DIR", folder.toString());
        process = new Child(builder.directory(folder.toFile()));
    }

    /** Starts on ibsim's first node, returns once the subnet is up, and stays as its SM and SA. */
    public static OpenSm start(Ibsim ibsim, String... options) {
        OpenSm openSm = new OpenSm(ibsim.command("opensm", options));
        openSm.awaitLog(SUBNET_UP);
        return openSm;
    }

    /** Brings the subnet up and ends. */
    public static void sweepOnce(Ibsim ibsim, String... options) {
        ProcessBuilder builder = ibsim.command("opensm", options);
        builder.command().add("--once");
        OpenSm openSm = new OpenSm(builder);
        openSm.process.finish().successfulOutput();
        assertThat(openSm.log()).contains(SUBNET_UP);
    }

    /** Routes once with a command that runs {@code opensm}, and gives the folder with the dumps that {@link Ibdmchk} reads. */
    public static Path routeAndDump(ProcessBuilder builder) {
        builder.command().addAll(Ibdmchk.DUMP_ONCE);
        var openSm = new OpenSm(builder);
        openSm.process.finish().successfulOutput();
        return openSm.folder;
    }

    public void awaitLog(String text) {
        awaitLog(text, 1);
    }

    /** Waits until so many lines have the text. */
    public void awaitLog(String text, int lines) {
        process.awaitThat(
                "logging " + text,
                () -> log().lines().filter(line -> line.contains(text)).count() >= lines);
    }

    /** Where it keeps guid2lid and guid2mkey. */
    public Path cache() {
        return folder;
    }

    public String log() {
        try {
            return Files.exists(log) ? Files.readString(log) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Kills OpenSM, which can hang on SIGTERM once ibsim is gone. */
    @Override
    public void close() {
        process.close();
    }
}
