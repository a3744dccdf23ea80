package org.madrigal.deployer.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VersionStoreTest {
    private static final String SHA_256_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    @TempDir
    private Path home;

    private Path folder;
    private VersionStore store;

    @BeforeEach
    void open() throws IOException {
        folder = Files.createDirectories(home.resolve("agent.jar"));
        store = new VersionStore(folder);
    }

    @Test
    void aHistoryOfFormatOneIsReadWhole() throws IOException {
        Files.writeString(folder.resolve("history"), """
                format=1
                versions=%s
                location=file\\:/deploy/agent.jar\\#deployed-1
                starting=
                refused=beef
                cause=Z\\u00FCrich
                """.formatted(SHA_256_OF_ABC));

        assertThat(store.read())
                .isEqualTo(new History(
                        List.of(SHA_256_OF_ABC), "file:/deploy/agent.jar#deployed-1", "", "beef", "Zürich"));
    }

    @Test
    void aHistoryOfALaterFormatIsAnErrorThatSaysWhatToDo() throws IOException {
        Files.writeString(folder.resolve("history"), "format=2\n");

        assertThatThrownBy(store::read).hasMessageContainingAll("history has format 2", "use a newer release");
    }

    @Test
    void aHistoryThatWasPreparedAndNotCommittedChangesNothing() throws IOException {
        History first = History.EMPTY.withServing(add("abc"), "here", 5);
        store.prepare(first);
        store.commit();

        store.prepare(first.withServing(add("next"), "there", 5));

        assertThat(new VersionStore(folder).read()).isEqualTo(first);
    }

    @Test
    void onlyTheNewestVersionsAreKept() throws IOException {
        History history = History.EMPTY;
        for (String content : List.of("one", "two", "three", "abc")) {
            history = history.withServing(add(content), "here", 2);
        }

        store.retain(history);

        assertThat(folder.toFile().list()).hasSize(2).contains(SHA_256_OF_ABC + ".jar");
        assertThat(store.jar(history.withoutLastGood().lastGood())).hasContent("three");
    }

    @Test
    void aKeptJarThatWasDamagedIsNotHandedOut() throws IOException {
        Files.writeString(store.jar(add("abc")), "abd");

        assertThatThrownBy(() -> store.jar(SHA_256_OF_ABC)).hasMessageContaining("missing or damaged");
    }

    private String add(String content) throws IOException {
        return store.add(Files.writeString(home.resolve("incoming.jar"), content));
    }
}
