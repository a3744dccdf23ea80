package org.madrigal.deployer.internal.folder;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JarScannerTest {
    private static final Path JAR = Path.of("agent.jar");

    @TempDir
    private Path deploy;

    private JarScanner scanner = new JarScanner(List.of());

    @Test
    void aJarIsReportedOnceAndOnlyAfterItHasStoppedGrowing() throws IOException {
        write("agent.jar", "half");
        assertThat(scan().written()).isEmpty();
        write("agent.jar", "half and more");
        assertThat(scan().settled()).isFalse();

        assertThat(scan()).isEqualTo(new JarScanner.Changes(List.of(JAR), List.of(), true));
        assertThat(scan().written()).isEmpty();
    }

    @Test
    void aDeleteBeforeACopyIsNoRemoval() throws IOException {
        write("agent.jar", "old");
        scan();
        scan();

        Files.delete(deploy.resolve(JAR));
        assertThat(scan().removed()).isEmpty();
        write("agent.jar", "newer");
        scan();

        assertThat(scan()).isEqualTo(new JarScanner.Changes(List.of(JAR), List.of(), true));
    }

    @Test
    void aJarThatWasRemovedWhileTheInstanceWasDownIsReported() throws IOException {
        scanner = new JarScanner(List.of(JAR));
        scan();

        assertThat(scan().removed()).containsExactly(JAR);
    }

    @Test
    void whatCopyingToolsLeaveBesideAJarIsIgnored() throws IOException {
        for (String name : List.of("._agent.jar", ".agent.jar.Xy12", "agent.jar.part", "agent.jar~", "My Agent.JAR")) {
            write(name, "content");
        }
        Files.createDirectory(deploy.resolve("folder.jar"));
        scan();

        assertThat(scan().written()).containsExactly(Path.of("My Agent.JAR"));
    }

    private void write(String name, String content) throws IOException {
        Files.writeString(deploy.resolve(name), content);
    }

    private JarScanner.Changes scan() throws IOException {
        return scanner.scan(new DeployFolder(deploy, Duration.ofSeconds(1), Pattern.compile(".*")));
    }
}
