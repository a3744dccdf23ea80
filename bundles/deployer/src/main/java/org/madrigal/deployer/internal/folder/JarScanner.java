package org.madrigal.deployer.internal.folder;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reports a change once two scans agree on it, so that a copy under way, or a delete before a copy, is passed over. */
public final class JarScanner {
    private static final Stamp UNKNOWN = new Stamp(-1, FileTime.fromMillis(0), null);

    private final Map<Path, Stamp> reported = new HashMap<>();
    private Map<Path, Stamp> previous;

    /**
     * The result of a scan, as file names in order.
     *
     * @param settled whether no change still waits for the next scan
     */
    public record Changes(List<Path> written, List<Path> removed, boolean settled) {}

    private record Stamp(
            long size, FileTime modified, @Nullable Object inode) {}

    /** The known jars are those of an earlier run. Each will be reported, as written or as removed. */
    public JarScanner(Collection<Path> known) {
        known.forEach(name -> reported.put(name, UNKNOWN));
        previous = Map.copyOf(reported);
    }

    /** Throws if the folder cannot be read, so that its jars are not taken for removed. */
    public Changes scan(DeployFolder folder) throws IOException {
        Map<Path, Stamp> now = list(folder);
        var names = new TreeSet<>(now.keySet());
        names.addAll(reported.keySet());
        List<Path> written = new ArrayList<>();
        List<Path> removed = new ArrayList<>();
        for (Path name : names) {
            Stamp stamp = now.get(name);
            if (!Objects.equals(stamp, previous.get(name))) {
                continue;
            }
            if (stamp == null) {
                reported.remove(name);
                removed.add(name);
            } else if (!stamp.equals(reported.put(name, stamp))) {
                written.add(name);
            }
        }
        previous = now;
        return new Changes(written, removed, reported.equals(now));
    }

    private static Map<Path, Stamp> list(DeployFolder folder) throws IOException {
        Map<Path, Stamp> jars = new HashMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder.path())) {
            for (Path file : files) {
                Path name = folder.path().relativize(file);
                Stamp stamp = folder.takes(name.toString()) ? stampOf(file) : null;
                if (stamp != null) {
                    jars.put(name, stamp);
                }
            }
            return jars;
        } catch (NoSuchFileException e) {
            return Map.of();
        }
    }

    /** Null for what is no file. A jar that cannot be examined is reported, so that reading it names the cause. */
    private static @Nullable Stamp stampOf(Path file) {
        try {
            BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
            return found.isRegularFile() ? new Stamp(found.size(), found.lastModifiedTime(), found.fileKey()) : null;
        } catch (NoSuchFileException e) {
            return null;
        } catch (IOException e) {
            return new Stamp(-1, UNKNOWN.modified(), e.toString());
        }
    }
}
