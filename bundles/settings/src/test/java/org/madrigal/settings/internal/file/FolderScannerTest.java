package org.madrigal.settings.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderScannerTest implements FolderScanner.Target {
    private final List<String> calls = new ArrayList<>();
    private boolean guarding;
    private Path file;
    private FolderScanner scanner;

    @BeforeEach
    void startWithOneFile(@TempDir Path folder) throws IOException {
        file = Files.writeString(folder.resolve("a.cfg"), "a = 1\n");
        Files.writeString(folder.resolve("a.cfg.swp"), "a = 0\n");
        scanner = new FolderScanner(folder, path -> path.toString().endsWith(".cfg"), this);
        scanner.start();
        assertThat(calls).containsExactly("{a=1}");
        calls.clear();
    }

    @Test
    void aChangeIsPassedOnOnceWhenTwoScansAgree() throws IOException {
        Files.writeString(file, "a = 22\n");

        assertThat(scan(1)).isEmpty();
        assertThat(scan(5)).containsExactly("{a=22}");
    }

    @Test
    void aFileThatIsStillOpenForWritingIsLeftUntilItIsClosed() throws IOException {
        try (OutputStream writer = Files.newOutputStream(file)) {
            writer.write("a = 2".getBytes(UTF_8));
            assertThat(scan(100)).isEmpty();
            assertThat(scanner.postponed().get(file))
                    .contains("process " + ProcessHandle.current().pid());
            writer.write("2\n".getBytes(UTF_8));
        }

        assertThat(scan(2)).containsExactly("{a=22}");
        assertThat(scanner.postponed()).isEmpty();
    }

    @Test
    void anEditorThatMovesTheFileAsideAndWritesItAnewUnloadsNothing() throws IOException {
        Files.move(file, file.resolveSibling("a.cfg~"));
        scan(1);
        Files.writeString(file, "a = 22\n");

        assertThat(scan(2)).containsExactly("{a=22}");
    }

    @Test
    void aDeletedFileIsUnloadedOnce() throws IOException {
        Files.delete(file);

        assertThat(scan(5)).containsExactly("unloaded");
    }

    @Test
    void anEmptyFileCountsOnlyAfterAWhile() throws IOException {
        Files.writeString(file, "");

        assertThat(scan(FolderScanner.SCANS_WHILE_EMPTY)).isEmpty();
        assertThat(scan(1)).containsExactly("{}");
    }

    @Test
    void anEmptyFileNeverReplacesSettingsThatGuardAccess() throws IOException {
        guarding = true;
        Files.writeString(file, "");

        assertThat(scan(100)).isEmpty();
        assertThat(scanner.postponed().get(file)).contains("it is empty");
    }

    @Test
    void aFileThatCannotBeReadIsRefusedOnceAndReadWhenItIsMended() throws IOException {
        Files.writeString(file, "a\0=\0");
        assertThat(scan(5)).containsExactly("refused");

        Files.writeString(file, "a = 3\n");
        assertThat(scan(2)).containsExactly("refused", "{a=3}");
    }

    private List<String> scan(int times) throws IOException {
        for (int i = 0; i < times; i++) {
            scanner.scan();
        }
        return calls;
    }

    @Override
    public Set<Path> loaded() {
        return Set.of();
    }

    @Override
    public void load(Path path, SettingsFile content) throws UnreadableException {
        calls.add(content.values(name -> null).toString());
    }

    @Override
    public void refuse(Path path, String reason) {
        calls.add("refused");
    }

    @Override
    public void unload(Path path) {
        calls.add("unloaded");
    }

    @Override
    public boolean isGuarding(Path path) {
        return guarding;
    }
}
