package org.madrigal.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.wire.Guid;

class NodeNameMapTest {
    private static final Guid LEAF = Guid.of(0x0002c903007b78b0L);

    @TempDir
    Path folder;

    final List<String> warnings = new ArrayList<>();

    private NodeNameMap read(byte[] content) throws IOException {
        return NodeNameMap.read(Files.write(folder.resolve("names"), content), warnings::add);
    }

    private NodeNameMap read(String text) throws IOException {
        return read(text.getBytes(StandardCharsets.UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0x0002c903007b78b0 \"leaf 1\"\n",
                "# names\r\n\r\n  0X2C903007B78B0\t\"leaf 1\"  # rack 4\r\n",
                "\ufeff0x0002c903007b78b0 leaf 1 \r",
                "0002c903007b78b0,leaf 1",
                "\"0x0002c903007b78b0\";\"leaf 1\"",
                "0002:c903:007b:78b0\u00a0\u201cleaf 1\u201d",
                "783964683598000 \"leaf 1\"",
                "0x0002c903007b78b0 \"leaf 1#2\""
            })
    void readsALineAsPeopleWriteIt(String text) throws IOException {
        assertThat(read(text).name(LEAF)).contains("leaf 1");
        assertThat(warnings).isEmpty();
    }

    @Test
    void readsWhatPowerShellSaves() throws IOException {
        byte[] saved = "\ufeff0x2c903007b78b0 \"Zürich\"\r\n".getBytes(StandardCharsets.UTF_16LE);

        assertThat(read(saved).name(LEAF)).contains("Zürich");
    }

    @Test
    void aBadLineIsNamedAndCostsNoOtherName() throws IOException {
        NodeNameMap map = read("""
                <guid> "x"
                0x2c903007b78b0 "first"
                0x2c903007b78b0 "second"
                0x7 # no name
                2516000000000001 "either"
                0x8 "red\033[31m"
                """);

        assertThat(map.name(LEAF)).contains("first");
        assertThat(map.name(Guid.of(8))).contains("red [31m");
        assertThat(warnings)
                .satisfiesExactly(
                        line -> assertThat(line).contains("names:1: expected a GUID and a name"),
                        line -> assertThat(line).contains("names:3: ", "already called \"first\""),
                        line -> assertThat(line).contains("names:4: expected a GUID and a name"),
                        line -> assertThat(line).contains("names:5: ", "decimal or hexadecimal"));
    }

    @Test
    void aNamePastTheLimitCostsOnlyItsLine() throws IOException {
        NodeNameMap map = read("0x7 " + "n".repeat(255) + "\n0x8 " + "n".repeat(256));

        assertThat(map.name(Guid.of(7))).isPresent();
        assertThat(map.name(Guid.of(8))).isEmpty();
        assertThat(warnings).singleElement().asString().contains("names:2: a name has at most 255 characters");
    }
}
