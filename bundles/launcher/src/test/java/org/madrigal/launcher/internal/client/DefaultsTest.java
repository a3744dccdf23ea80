package org.madrigal.launcher.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DefaultsTest {
    @TempDir
    Path shipped;

    @TempDir
    Path installed;

    @TempDir
    Path etc;

    private Defaults defaults;

    @BeforeEach
    void installTheFirstRelease() throws IOException {
        defaults = new Defaults(shipped, installed, etc);
        Files.writeString(shipped.resolve("a.cfg"), "first");
        Files.writeString(shipped.resolve("startup.properties"), "first");
        defaults.update();
    }

    @Test
    void anUneditedFileFollowsTheRelease() throws IOException {
        Files.writeString(shipped.resolve("a.cfg"), "second");

        assertThat(defaults.update()).isEmpty();
        assertThat(etc.resolve("a.cfg")).hasContent("second");
    }

    @Test
    void anEditedFileIsKeptWithTheNewDefaultBesideItAndOneNote() throws IOException {
        Files.writeString(etc.resolve("a.cfg"), "mine");
        assertThat(defaults.update()).isEmpty();
        Files.writeString(shipped.resolve("a.cfg"), "second");

        assertThat(defaults.update()).singleElement().asString().contains("a.cfg.new");
        assertThat(defaults.update()).isEmpty();
        assertThat(etc.resolve("a.cfg")).hasContent("mine");
        assertThat(etc.resolve("a.cfg.new")).hasContent("second");
    }

    @Test
    void anEditedFileThatNamesTheReleasesJarsIsSetAside() throws IOException {
        Files.writeString(etc.resolve("startup.properties"), "mine");
        Files.writeString(shipped.resolve("startup.properties"), "second");

        assertThat(defaults.update()).singleElement().asString().contains("startup.properties.old");
        assertThat(etc.resolve("startup.properties")).hasContent("second");
        assertThat(etc.resolve("startup.properties.old")).hasContent("mine");
    }

    @Test
    void aDeletedFileComesBack() throws IOException {
        Files.delete(etc.resolve("a.cfg"));

        defaults.update();

        assertThat(etc.resolve("a.cfg")).hasContent("first");
    }

    @Test
    void aFileThatIsNoLongerShippedGoesUnlessItWasEdited() throws IOException {
        Files.writeString(etc.resolve("a.cfg"), "mine");
        Files.delete(shipped.resolve("a.cfg"));
        Files.delete(shipped.resolve("startup.properties"));

        defaults.update();

        assertThat(etc.toFile().list()).containsExactly("a.cfg");
    }
}
