package org.madrigal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.settings.internal.file.SettingsFile;
import org.madrigal.settings.internal.file.UnreadableException;
import org.madrigal.topology.TopologyFormatException;
import org.madrigal.topology.internal.names.HostList;

/** Each input is read as a .cfg file, as OpenSM's key files and as a host list. A refusal is a plain message, and quotes no key. */
final class SettingsTarget implements Target {
    private static final String KEY = "0x8badf00d12345678";

    private final Path folder;

    SettingsTarget(Path folder) {
        this.folder = folder;
    }

    @Override
    public List<byte[]> seeds() {
        return Stream.of(
                        "# rate\r\nrate = 10 # a comment\nuri = sim:${rate}\\\n  ?seed=\\u0031\n.mKey = \"" + KEY
                                + "\"\n",
                        "0x0002c903007b78b0 " + KEY
                                + "\n\n0x0002c903007b78b0 0x0008 0x000b\n0x0002c903007b78b0:3 0x0002c903007b78c1:1\n",
                        "gpu[001-064,070],rack[1-2]n[1-4]")
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toList();
    }

    @Override
    public void run(byte[] input) throws IOException {
        for (String name : List.of("guid2lid", "neighbors")) {
            Files.write(folder.resolve(name), input);
        }
        Path file = Files.write(folder.resolve("guid2mkey"), input);
        try {
            MKeyMap.read(file, this::isSafe);
        } catch (TopologyFormatException refusal) {
            isSafe(refusal.getMessage());
        }
        try {
            SettingsFile.read(file).values(name -> null);
        } catch (UnreadableException refusal) {
            assertThat(refusal.getMessage()).isNotBlank().doesNotContain(KEY);
        }
        try {
            assertThat(HostList.expand(new String(input, StandardCharsets.UTF_8)))
                    .isNotEmpty()
                    .noneMatch(host -> host.contains("["));
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal.getMessage()).containsAnyOf("host list", "host's name");
        }
    }

    private void isSafe(String message) {
        Oracles.namesFile(message, folder);
        assertThat(message).doesNotContain(KEY);
    }
}
