package org.madrigal.launcher.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample has the files of a home as the first release left them, cut to a line each. It must never change. */
class HomeTest {
    @TempDir
    Path home;

    @TempDir
    Path release;

    @BeforeEach
    void copyTheSampleAndMakeALaterRelease() throws Exception {
        Path sample = Path.of(getClass().getResource("/layout-1").toURI());
        for (Path name : Folders.filesUnder(sample)) {
            Folders.write(home.resolve(name), Files.readAllBytes(sample.resolve(name)));
        }
        Path etc = Files.createDirectory(release.resolve("etc"));
        Files.writeString(etc.resolve("org.apache.karaf.features.cfg"), "featuresBoot = later\n");
        Files.writeString(etc.resolve("org.madrigal.http.cfg"), "host = 127.0.0.1\n");
        Files.writeString(Files.createDirectory(release.resolve("lib")).resolve("build-id"), "a later build\n");
    }

    @Test
    void aHomeOfLayout1OpensWithItsPortsEditsAndState() throws Exception {
        Home.at(home, release).prepare(List.of(), Map.of(), List.of());

        assertThat(home.resolve("data/jvm.args"))
                .content()
                .contains("port.count=1")
                .doesNotContain("sim:");
        assertThat(home.resolve("etc/org.madrigal.http.cfg")).hasContent("host = 0.0.0.0");
        assertThat(home.resolve("etc/org.apache.karaf.features.cfg")).hasContent("featuresBoot = later");
        assertThat(home.resolve("data/history")).content().contains("ibstat");
        assertThat(home.resolve("deploy/mine.xml")).exists();
        assertThat(home.resolve("data/cache")).doesNotExist();
    }

    @Test
    void aHomeOfANewerLayoutIsRefused() throws Exception {
        Files.writeString(home.resolve("layout"), "2\n");

        assertThatThrownBy(() -> Home.at(home, release)).hasMessageContaining("use a newer release");
    }
}
