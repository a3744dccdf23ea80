package org.madrigal.deployer.internal.store;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The folder that holds the versions of one jar, each as {@code SHA-256.jar}, and their {@link History}. A file is written
 * whole and then renamed, so a crash or a full disk leaves what was there.
 */
public final class VersionStore {
    private static final Logger LOG = LoggerFactory.getLogger(VersionStore.class);
    private static final String FORMAT = "1";
    private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{64}");

    private final Path folder;
    private final Path history;
    private final Path draft;

    public VersionStore(Path folder) {
        this.folder = folder;
        history = folder.resolve("history");
        draft = folder.resolve("history.new");
    }

    /** The names of the jars that have a store under this folder. */
    public static List<Path> namesUnder(Path root) throws IOException {
        return filesOf(root).stream()
                .filter(Files::isDirectory)
                .map(root::relativize)
                .toList();
    }

    /** The name that a jar's content has as a version. */
    public static String versionOf(Path jar) throws IOException {
        return copy(jar, OutputStream.nullOutputStream());
    }

    /** A damaged history is rebuilt from the kept jars. One that a newer release wrote is an error, so that it is left as it is. */
    public History read() throws IOException {
        var stored = new Properties();
        try (InputStream in = Files.newInputStream(history)) {
            stored.load(in);
        } catch (NoSuchFileException e) {
            return History.EMPTY;
        } catch (IllegalArgumentException e) {
            stored.clear();
        }
        String format = stored.getProperty("format", "");
        if (!format.matches("\\d+")) {
            LOG.warn("{} is damaged, so the newest kept jar counts as the last good one", history);
            return new History(keptVersions(), "", "", "", "");
        }
        if (!format.equals(FORMAT)) {
            throw new IOException(history + " has format " + format + ", and this release knows only " + FORMAT
                    + ": use a newer release, or delete that folder");
        }
        return new History(
                Stream.of(stored.getProperty("versions", "").split(" "))
                        .filter(DIGEST.asMatchPredicate())
                        .toList(),
                stored.getProperty("location", ""),
                stored.getProperty("starting", ""),
                stored.getProperty("refused", ""),
                stored.getProperty("cause", ""));
    }

    /** Takes the space for a history, so that a full disk cannot fail {@link #commit}. */
    public void prepare(History next) throws IOException {
        var stored = new Properties();
        stored.setProperty("format", FORMAT);
        stored.setProperty("versions", String.join(" ", next.versions()));
        stored.setProperty("location", next.location());
        stored.setProperty("starting", next.starting());
        stored.setProperty("refused", next.refused());
        stored.setProperty("cause", next.cause());
        var bytes = new ByteArrayOutputStream();
        stored.store(bytes, null);
        Files.createDirectories(folder);
        Files.write(draft, bytes.toByteArray(), CREATE, TRUNCATE_EXISTING, WRITE, SYNC);
    }

    /** Puts the prepared history in place. */
    public void commit() throws IOException {
        Files.move(draft, history, ATOMIC_MOVE);
    }

    /** Copies a jar in, and returns its version. That is taken from the copy, since the jar may be changing. */
    public String add(Path jar) throws IOException {
        Path incoming = Files.createDirectories(folder).resolve("incoming");
        try {
            String version;
            try (OutputStream out = Files.newOutputStream(incoming)) {
                version = copy(jar, out);
            }
            try (FileChannel written = FileChannel.open(incoming, WRITE)) {
                written.force(true);
            }
            Files.move(incoming, fileOf(version), ATOMIC_MOVE);
            return version;
        } finally {
            Files.deleteIfExists(incoming);
        }
    }

    /** The jar of a version, checked against its digest. */
    public Path jar(String version) throws IOException {
        Path jar = fileOf(version);
        if (!Files.exists(jar) || !versionOf(jar).equals(version)) {
            throw new IOException("the kept version " + jar + " is missing or damaged");
        }
        return jar;
    }

    /** Deletes every jar that this history does not list. */
    public void retain(History current) throws IOException {
        List<Path> kept = current.versions().stream().map(this::fileOf).toList();
        deleteFiles(file -> !file.equals(history) && !kept.contains(file));
    }

    /** Gives the store to a jar of another name, which has none. */
    public void moveTo(Path other) throws IOException {
        if (Files.exists(folder)) {
            Files.move(folder, other, ATOMIC_MOVE);
        }
    }

    public void delete() throws IOException {
        Files.deleteIfExists(history);
        deleteFiles(file -> true);
        Files.deleteIfExists(folder);
    }

    /** Newest first. */
    private List<String> keptVersions() throws IOException {
        return filesOf(folder).stream()
                .map(Path::toFile)
                .sorted(Comparator.comparingLong(File::lastModified).reversed())
                .map(file -> file.getName().replaceFirst("\\.jar$", ""))
                .filter(DIGEST.asMatchPredicate())
                .toList();
    }

    private Path fileOf(String version) {
        return folder.resolve(version + ".jar");
    }

    private void deleteFiles(Predicate<Path> unwanted) throws IOException {
        for (Path file : filesOf(folder)) {
            if (unwanted.test(file)) {
                Files.delete(file);
            }
        }
    }

    private static List<Path> filesOf(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    private static String copy(Path jar, OutputStream out) throws IOException {
        try (var in = new DigestInputStream(Files.newInputStream(jar), MessageDigest.getInstance("SHA-256"))) {
            in.transferTo(out);
            return HexFormat.of().formatHex(in.getMessageDigest().digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
