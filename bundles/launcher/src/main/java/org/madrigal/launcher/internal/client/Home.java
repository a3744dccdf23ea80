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
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Settings;

/** An instance's folder, which is Karaf's base. It holds nothing of the distribution but copies that can be remade. */
final class Home {
    private static final String LAYOUT = "1";
    private static final List<String> LOGS = List.of("karaf.log", "karaf.out");

    private static final long NEARLY_FULL_BYTES = 4 << 20;

    private final Path folder;
    private final Path distribution;

    /** Where the logs will be when the user comes to read them. */
    private final Path lastingLogs;

    /** What the files' permissions let this user do. Root has the owner's access. */
    enum Access {
        OWNER,
        VIEWER,
        NONE
    }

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
        if (Files.isReadable(layout)
                && !Files.readString(layout, ISO_8859_1).strip().equals(LAYOUT)) {
            throw new Failure(layout + " does not say " + LAYOUT
                    + ", the only layout that this release knows: use a newer release, or another MADRIGAL_HOME");
        }
        return new Home(folder, distribution, folder.resolve("log"));
    }

    Access access() {
        Path control = folder.resolve(Settings.CONTROL_FOLDER);
        if (Files.notExists(control) || Files.isExecutable(control)) {
            return Access.OWNER;
        }
        return Files.isExecutable(folder.resolve(Settings.VIEWER_FOLDER)) ? Access.VIEWER : Access.NONE;
    }

    Failure noAccess() {
        return new Failure(folder + " belongs to " + ownerName() + ": ask to join the viewerGroup of its"
                + " etc/org.madrigal.launcher.cfg, or set MADRIGAL_HOME to a folder of your own");
    }

    /** The control socket that this user can reach. */
    Path socket() throws Failure {
        return switch (access()) {
            case OWNER -> folder.resolve(Settings.SOCKET);
            case VIEWER -> folder.resolve(Settings.VIEWER_SOCKET);
            case NONE -> throw noAccess();
        };
    }

    /** Only the owner may write here: root's files would lock the owner out. */
    boolean canStart() throws IOException {
        Path data = folder.resolve("data");
        Path self = Path.of("/proc/self");
        if (Files.notExists(data)) {
            boolean root = Files.getAttribute(self, "unix:uid").equals(0);
            return Files.notExists(folder) || (root ? owner().equals(Files.getOwner(self)) : Files.isWritable(folder));
        }
        return Files.exists(data) && owner().equals(Files.getOwner(self));
    }

    private void requireOwner() throws IOException, Failure {
        if (!canStart()) {
            throw new Failure(folder + " belongs to " + ownerName() + ", who alone can start an instance there:"
                    + " start its service, or set MADRIGAL_HOME to a folder of your own");
        }
    }

    private UserPrincipal owner() throws IOException {
        Path data = folder.resolve("data");
        return Files.getOwner(Files.exists(data) ? data : folder);
    }

    private String ownerName() {
        try {
            return "the user " + owner().getName();
        } catch (IOException outOfSight) {
            return "another user";
        }
    }

    BundleCache cache() {
        return new BundleCache(folder);
    }

    Path log() {
        return lastingLogs;
    }

    /** The failure to report when the instance went away, with the cause if that is known. */
    Failure endOfInstance(String what) throws IOException {
        boolean full = Files.getFileStore(folder).getUsableSpace() < NEARLY_FULL_BYTES;
        return new Failure(OutOfMemory.reportedIn(output())
                .orElse(what + (full ? ", and the disk of " + folder + " is full" : "") + "; see " + log()));
    }

    /** Takes the standard output and error of the instance. */
    Path output() {
        return folder.resolve("log/karaf.out");
    }

    /** Waits until no other launcher is starting an instance here. Closing the channel ends the turn. */
    FileChannel takeTurn() throws IOException, Failure {
        requireOwner();
        Folders.createPrivate(folder.resolve("data"));
        FileChannel channel = FileChannel.open(folder.resolve("data/launcher.lock"), CREATE, WRITE);
        channel.lock();
        return channel;
    }

    /** Neither Karaf's lock nor a process can go stale, as a pid file can. The lock is seen from other machines too. */
    boolean isRunning() throws IOException {
        return isLocked() || process().isPresent();
    }

    private boolean isLocked() throws IOException {
        Path lock = folder.resolve("data/lock");
        if (!Files.isReadable(lock)) {
            return false;
        }
        // Shared, so that two launchers that look at once do not take each other for Karaf.
        try (FileChannel channel = FileChannel.open(lock)) {
            return channel.tryLock(0, Long.MAX_VALUE, true) == null;
        }
    }

    /** The instance, if it runs on this machine. */
    Optional<ProcessHandle> process() throws IOException {
        return Files.exists(folder) ? InstanceProcess.find(folder, owner()) : Optional.empty();
    }

    /** False once the instance has started its bundles, and for a viewer, who cannot tell. */
    boolean mayBeBooting() {
        return Files.notExists(folder.resolve(Settings.BOOTED));
    }

    /** Makes the folder ready for one run of this distribution. */
    void prepare(List<String> ports, Map<String, String> properties, List<String> options) throws IOException, Failure {
        if (isRunning()) {
            throw new Failure("an instance is already running in " + folder + ": use madrigal exec, or madrigal stop");
        }
        for (String name : List.of("etc", "deploy", "log", "data/defaults")) {
            Folders.create(folder.resolve(name));
        }
        Folders.write(folder.resolve("layout"), (LAYOUT + "\n").getBytes(UTF_8));
        new Defaults(distribution.resolve("etc"), folder.resolve("data/defaults"), folder.resolve("etc"))
                .update()
                .forEach(note -> System.err.println(Failure.line(note)));
        // Config Admin's store would bring back the last run's --port, and files deleted since. etc/ refills it.
        Folders.delete(folder.resolve("data/config"));
        Path control = folder.resolve(Settings.CONTROL_FOLDER);
        Folders.delete(control);
        Folders.createPrivate(control);
        Folders.write(
                folder.resolve("data/jvm.args"), JvmArguments.of(folder.resolve("etc"), ports, properties, options));
        // Karaf installs its boot features once, and would go on running those copies after a rebuild.
        cache().dropUnlessMadeFrom(Files.readString(distribution.resolve("lib/build-id"))
                + Files.readString(folder.resolve("etc/org.apache.karaf.features.cfg"), ISO_8859_1));
    }

    /** Makes a throw-away home ready for an instance that has no container, and so no configuration. */
    void prepareBare() throws IOException {
        Folders.create(folder.resolve("log"));
        Folders.createPrivate(folder.resolve(Settings.CONTROL_FOLDER));
    }

    /** A home inside this one, not in /tmp, where hardened machines let no native library load. */
    Home newThrowAway() throws IOException, Failure {
        requireOwner();
        Path parent = folder.resolve("data/exec");
        Folders.createPrivate(parent);
        return new Home(Files.createTempDirectory(parent, "run"), distribution, folder.resolve("log/exec"));
    }

    /** Deletes a throw-away home but for its logs, which replace those of the one before. */
    void discard(Home throwAway) throws IOException {
        Folders.create(throwAway.lastingLogs);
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
