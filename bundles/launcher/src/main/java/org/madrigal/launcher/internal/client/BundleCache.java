package org.madrigal.launcher.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.madrigal.launcher.internal.control.Settings;

/** Karaf's store of installed bundles. Karaf fills it only when it is empty, and trusts whatever it finds there. */
final class BundleCache {
    private final Path cache;
    private final Path origin;
    private final Path complete;
    private final Path damaged;

    BundleCache(Path home) {
        cache = home.resolve("data/cache");
        origin = home.resolve("data/cache.origin");
        complete = home.resolve(Settings.CACHE_COMPLETE);
        damaged = home.resolve("data/cache.damaged");
    }

    /** Deletes a cache that was made from other bundles or features, or whose first boot was cut short. */
    void dropUnlessMadeFrom(String sources) throws IOException {
        byte[] wanted = sources.getBytes(UTF_8);
        if (!isComplete() || !Files.exists(origin) || !Arrays.equals(Files.readAllBytes(origin), wanted)) {
            drop();
            Folders.write(origin, wanted);
        }
    }

    boolean isComplete() {
        return Files.exists(complete);
    }

    /** Returns where the cache has gone. */
    Path setAside() throws IOException {
        Folders.delete(damaged);
        return Files.move(cache, damaged, ATOMIC_MOVE);
    }

    /** Undoes {@link #setAside}, for when a new cache did no better. */
    void putBack() throws IOException {
        drop();
        Files.move(damaged, cache, ATOMIC_MOVE);
    }

    private void drop() throws IOException {
        // First, so that a half-deleted cache is never taken for a whole one.
        Files.deleteIfExists(complete);
        Folders.delete(cache);
    }
}
