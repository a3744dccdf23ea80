package org.madrigal.launcher.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.madrigal.launcher.internal.control.Settings;

class BundleCacheTest {
    @TempDir
    Path home;

    private BundleCache cache;
    private Path bundle;

    @BeforeEach
    void fillTheCache() throws IOException {
        cache = new BundleCache(home);
        cache.dropUnlessMadeFrom("build 1");
        bundle = Files.createDirectories(home.resolve("data/cache/bundle1"));
        Files.createFile(home.resolve(Settings.CACHE_COMPLETE));
    }

    @Test
    void aCompleteCacheLastsUntilAnotherBuild() throws IOException {
        cache.dropUnlessMadeFrom("build 1");
        assertThat(bundle).exists();

        cache.dropUnlessMadeFrom("build 2");
        assertThat(bundle).doesNotExist();
    }

    @Test
    void aCacheWhoseFirstBootWasCutShortIsDropped() throws IOException {
        Files.delete(home.resolve(Settings.CACHE_COMPLETE));

        cache.dropUnlessMadeFrom("build 1");

        assertThat(bundle).doesNotExist();
    }

    @Test
    void aCacheThatWasSetAsideComesBackInPlaceOfTheNewOne() throws IOException {
        assertThat(cache.setAside().resolve("bundle1")).exists();
        Path newer = Files.createDirectories(home.resolve("data/cache/bundle2"));

        cache.putBack();

        assertThat(bundle).exists();
        assertThat(newer).doesNotExist();
        assertThat(cache.isComplete()).isTrue();
    }
}
