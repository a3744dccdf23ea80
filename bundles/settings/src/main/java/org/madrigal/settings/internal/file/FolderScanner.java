package org.madrigal.settings.internal.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Follows the settings files of a folder, and passes a change on only once the file is whole. It has no thread, and
 * counts time in scans.
 */
public final class FolderScanner {
    /** {@code >} empties a file before its command writes anything, and another user's command cannot be seen. */
    static final int SCANS_WHILE_EMPTY = 15;

    private static final Map<String, Object> ABSENT = Map.of();

    private final Path folder;
    private final Predicate<Path> wanted;
    private final Target target;
    private final Map<Path, Watched> watched = new HashMap<>();
    private final Map<Path, String> postponed = new TreeMap<>();
    private Map<String, Object> folderStamp = ABSENT;

    /** Where the settings go. */
    public interface Target {
        /** The files whose settings are in force. */
        Set<Path> loaded() throws IOException;

        void load(Path file, SettingsFile content) throws IOException, UnreadableException;

        void refuse(Path file, String reason) throws IOException;

        void unload(Path file) throws IOException;

        /** Whether an empty file in place of this one could let more people in. */
        boolean isGuarding(Path file) throws IOException;
    }

    private static final class Watched {
        Optional<Map<String, Object>> applied = Optional.empty();
        Optional<Map<String, Object>> seen = Optional.empty();
        int unchangedScans;
    }

    public FolderScanner(Path folder, Predicate<Path> wanted, Target target) {
        this.folder = folder;
        this.wanted = wanted;
        this.target = target;
    }

    /** Loads at once the files that have no settings in force, since their bundles are about to start. */
    public void start() throws IOException {
        Set<Path> loaded = target.loaded();
        loaded.stream().filter(wanted).forEach(file -> watched.put(file, new Watched()));
        for (Path file : list()) {
            if (!loaded.contains(file)) {
                apply(file, watched.computeIfAbsent(file, key -> new Watched()), stamp(file));
            }
        }
    }

    /** Returns whether anything in the folder is changing, files of other names included. */
    public boolean scan() throws IOException {
        Map<String, Object> stamp = stamp(folder);
        boolean changing = !stamp.equals(folderStamp);
        list().forEach(file -> watched.computeIfAbsent(file, key -> new Watched()));
        postponed.clear();
        for (Map.Entry<Path, Watched> entry : new TreeMap<>(watched).entrySet()) {
            Watched state = entry.getValue();
            changing |= !state.applied.equals(state.seen);
            try {
                follow(entry.getKey(), state);
            } catch (IOException e) {
                postponed.put(entry.getKey(), "it could not be applied: " + e.getMessage());
            }
        }
        folderStamp = stamp;
        return changing;
    }

    /** The files whose change was not passed on at the last scan, each with the reason. */
    public Map<Path, String> postponed() {
        return new TreeMap<>(postponed);
    }

    private void follow(Path file, Watched state) throws IOException {
        Map<String, Object> stamp = stamp(file);
        state.unchangedScans = state.seen.equals(Optional.of(stamp)) ? state.unchangedScans + 1 : 0;
        state.seen = Optional.of(stamp);
        if (state.unchangedScans == 0 || state.applied.equals(state.seen)) {
            return;
        }
        if (stamp.equals(ABSENT)) {
            target.unload(file);
            watched.remove(file);
            return;
        }
        boolean empty = Long.valueOf(0).equals(stamp.get("size"));
        if (empty && target.isGuarding(file)) {
            postponed.put(file, "it is empty, so its earlier settings stay; for the defaults, write a comment in it");
        } else if (!empty || state.unchangedScans >= SCANS_WHILE_EMPTY) {
            Optional<Long> writer = Writers.of(file);
            if (writer.isPresent()) {
                postponed.put(file, "process " + writer.get() + " is still writing it, so its earlier settings stay");
            } else {
                apply(file, state, stamp);
            }
        }
    }

    private void apply(Path file, Watched state, Map<String, Object> stamp) throws IOException {
        try {
            SettingsFile content = SettingsFile.read(file);
            if (!stamp(file).equals(stamp)) {
                return;
            }
            target.load(file, content);
        } catch (UnreadableException e) {
            target.refuse(file, String.valueOf(e.getMessage()));
        }
        state.applied = Optional.of(stamp);
    }

    private Set<Path> list() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return new TreeSet<>(
                    files.filter(wanted).filter(Files::isRegularFile).toList());
        }
    }

    /** The ctime also shows a change of permissions, and a copy that kept the time of modification. */
    private static Map<String, Object> stamp(Path file) throws IOException {
        try {
            return Files.readAttributes(file, "unix:ino,size,lastModifiedTime,ctime");
        } catch (NoSuchFileException e) {
            return ABSENT;
        }
    }
}
