package org.madrigal.launcher.internal.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Settings;

/** An instance's folder, which is Karaf's base. It holds nothing of the distribution but copies that can be remade. */
final class Home {
    private static final String LAYOUT = "1";
    private static final List<String> LOGS = List.of("karaf.log", "karaf.out");

    private final Path folder;
    private final Path distribution;

    /** Where the logs will be when the user comes to read them. */
    private final Path lastingLogs;

    private Home(Path folder, Path distribution, Path lastingLogs) {
        this.folder = folder;
        this.distribution = distribution;
        this.lastingLogs = lastingLogs;
    }

    static Home at(Path folder, Path distribution) throws IOException, Failure {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new Failure("MADRIGAL_HOME is not a folder: " + folder);
        }
        if (Files.exists(folder) && Files.isSameFile(folder, distribution)) {
            throw new Failure("MADRIGAL_HOME must not be the distribution's folder, which an upgrade replaces");
        }
        Path layout = folder.resolve("layout");
        if (Files.exists(layout)
                && !Files.readString(layout, ISO_8859_1).strip().equals(LAYOUT)) {
            throw new Failure(layout + " does not say " + LAYOUT
                    + ", the only layout that this release knows: use a newer release, or another MADRIGAL_HOME");
        }
        return new Home(folder, distribution, folder.resolve("log"));
    }

    Path resolve(Path name) {
        return folder.resolve(name);
    }

    Path log() {
        return lastingLogs;
    }

    /** Takes the standard output and error of an instance with no console. */
    Path output() {
        return folder.resolve("log/karaf.out");
    }

    /** Waits until no other launcher is starting an instance here. Closing the channel ends the turn. */
    FileChannel takeTurn() throws IOException {
        Folders.createPrivate(folder.resolve("data"));
        FileChannel channel = FileChannel.open(folder.resolve("data/launcher.lock"), CREATE, WRITE);
        channel.lock();
        return channel;
    }

    /** Karaf holds a lock for as long as it runs, and unlike a pid file a lock cannot go stale. */
    boolean isRunning() throws IOException {
        Path lock = folder.resolve("data/lock");
        if (Files.notExists(lock)) {
            return false;
        }
        // Shared, so that two launchers that look at once do not take each other for Karaf.
        try (FileChannel channel = FileChannel.open(lock)) {
            return channel.tryLock(0, Long.MAX_VALUE, true) == null;
        }
    }

    /** The running instance. On a shared file system its pid can be another machine's. */
    ProcessHandle process() throws IOException, Failure {
        long pid = Long.parseLong(Files.readString(folder.resolve("data/pid")).strip());
        String mark = "-Dkaraf.base=" + folder.toRealPath() + " ";
        return ProcessHandle.of(pid)
                .filter(process -> process.info().command().isPresent())
                .filter(process -> commandLine(process).contains(mark))
                .orElseThrow(
                        () -> new Failure("the instance in " + folder + " runs on another machine or as another user"));
    }

    private static String commandLine(ProcessHandle process) {
        return process.info().commandLine().orElse("");
    }

    /** Makes the folder ready for one run of this distribution. */
    void prepare(List<String> ports, Map<String, String> properties, List<String> options) throws IOException, Failure {
        if (isRunning()) {
            throw new Failure("an instance is already running in " + folder + ": use madrigal exec, or madrigal stop");
        }
        for (String name : List.of("etc", "deploy", "log", "data/defaults")) {
            Files.createDirectories(folder.resolve(name));
        }
        Folders.write(folder.resolve("layout"), (LAYOUT + "\n").getBytes(UTF_8));
        new Defaults(distribution.resolve("etc"), folder.resolve("data/defaults"), folder.resolve("etc"))
                .update()
                .forEach(note -> System.err.println(Failure.line(note)));
        dropStaleBundles();
        // Config Admin's store would bring back the last run's --port, and files deleted since. etc/ refills it.
        Folders.delete(folder.resolve("data/config"));
        Path control = folder.resolve(Settings.SOCKET.getParent());
        Folders.delete(control);
        Folders.createPrivate(control);
        Folders.write(
                folder.resolve("data/jvm.args"), JvmArguments.of(folder.resolve("etc"), ports, properties, options));
    }

    /** Karaf installs its boot features once, and would go on running those copies after a rebuild. */
    private void dropStaleBundles() throws IOException {
        String wanted = Files.readString(distribution.resolve("lib/build-id"))
                + Files.readString(folder.resolve("etc/org.apache.karaf.features.cfg"), ISO_8859_1);
        Path origin = folder.resolve("data/cache.origin");
        if (!Files.exists(origin) || !Files.readString(origin).equals(wanted)) {
            Files.deleteIfExists(origin);
            Folders.delete(folder.resolve("data/cache"));
            Folders.write(origin, wanted.getBytes(UTF_8));
        }
    }

    /** A home inside this one, not in /tmp, where hardened machines let no native library load. */
    Home newThrowAway() throws IOException {
        Path parent = folder.resolve("data/exec");
        Folders.createPrivate(parent);
        return new Home(Files.createTempDirectory(parent, "run"), distribution, folder.resolve("log/exec"));
    }

    /** Deletes a throw-away home but for its logs, which replace those of the one before. */
    void discard(Home throwAway) throws IOException {
        Files.createDirectories(throwAway.lastingLogs);
        for (String name : LOGS) {
            Path log = throwAway.folder.resolve("log").resolve(name);
            if (Files.exists(log)) {
                Files.move(log, throwAway.lastingLogs.resolve(name), ATOMIC_MOVE);
            }
        }
        Folders.delete(throwAway.folder);
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
