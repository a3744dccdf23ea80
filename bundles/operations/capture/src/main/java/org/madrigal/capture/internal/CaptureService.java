package org.madrigal.capture.internal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.capture.Captures;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Publishes a snooper for each capture. */
@Component(immediate = true)
public final class CaptureService implements Captures {
    static final int LIMIT = 8;

    /** Room for the file's header and any one packet. */
    static final int SMALLEST_FILE = 1024;

    private final BiFunction<Snooper, Map<String, Object>, Runnable> whiteboard;
    private final List<Recording> recordings = new ArrayList<>();

    @Activate
    public CaptureService(BundleContext context) {
        this((snooper, properties) ->
                context.registerService(Snooper.class, snooper, FrameworkUtil.asDictionary(properties))::unregister);
    }

    /** The argument publishes a snooper, and gives what withdraws it. */
    CaptureService(BiFunction<Snooper, Map<String, Object>, Runnable> whiteboard) {
        this.whiteboard = whiteboard;
    }

    @Override
    public synchronized Capture start(
            Path file, boolean replace, String ports, Predicate<Snooper.Packet> wanted, long maxBytes)
            throws IOException {
        if (maxBytes < SMALLEST_FILE) {
            throw new IOException("the size limit must be at least " + SMALLEST_FILE + " bytes, not " + maxBytes);
        }
        List<Recording> running =
                recordings.stream().filter(other -> other.ending().isEmpty()).toList();
        if (running.stream().anyMatch(other -> other.file().equals(file))) {
            throw new IOException("a capture to " + file + " is running");
        }
        if (running.size() == LIMIT) {
            throw new IOException(LIMIT + " captures are running, which is the limit");
        }
        var recording = new Recording(file, create(file, replace), wanted, maxBytes);
        recording.start(() -> whiteboard.apply(recording, Map.of(Serves.NAME, "Capture", Serves.PORTS, ports)));
        recordings.removeIf(other -> other.file().equals(file));
        if (recordings.size() == LIMIT) {
            recordings.stream()
                    .filter(other -> !running.contains(other))
                    .findFirst()
                    .ifPresent(recordings::remove);
        }
        recordings.add(recording);
        return recording;
    }

    @Override
    public synchronized List<Capture> list() {
        return List.copyOf(recordings);
    }

    @Deactivate
    void close() {
        list().forEach(Capture::stop);
    }

    private static FileChannel create(Path file, boolean replace) throws IOException {
        try {
            if (replace && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                Files.delete(file);
            }
            return FileChannel.open(
                    file,
                    Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } catch (FileAlreadyExistsException e) {
            throw new IOException(file + (replace ? " is not a regular file" : " already exists"), e);
        } catch (NoSuchFileException e) {
            throw new IOException("the folder " + file.getParent() + " does not exist", e);
        } catch (AccessDeniedException e) {
            throw new IOException("no permission to write " + file, e);
        }
    }
}
