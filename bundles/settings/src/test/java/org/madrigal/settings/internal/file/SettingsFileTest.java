package org.madrigal.settings.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsFileTest {
    private static final String CLEAN = "window = 32\n# A comment\n\nname = Zürich\n";
    private static final Map<String, Object> VALUES = Map.of("window", "32", "name", "Zürich");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void aFileSavedOnWindowsMeansTheSameAsACleanOne(String charset) throws Exception {
        SettingsFile file = read("\uFEFF" + CLEAN.replace("\n", "\r\n"), Charset.forName(charset));

        assertThat(values(file)).isEqualTo(VALUES);
        assertThat(file.lineOf("window")).isEqualTo(1);
        assertThat(file.lineOf("name")).isEqualTo(4);
    }

    @Test
    void karafsOwnEncodingAndEscapesAreStillRead() throws Exception {
        assertThat(values(read(CLEAN, ISO_8859_1))).isEqualTo(VALUES);
        assertThat(values(read(CLEAN.replace("ü", "\\u00fc"), UTF_8))).isEqualTo(VALUES);
    }

    @Test
    void karafsTypedAndXmlFormsAreStillRead() throws Exception {
        assertThat(values(read("window = I\"32\"\n", UTF_8))).isEqualTo(Map.of("window", 32));
        assertThat(values(read("""
                        <?xml version="1.0" encoding="UTF-8"?>
                        <!DOCTYPE properties SYSTEM "http://java.sun.com/dtd/properties.dtd">
                        <properties><entry key="window">32</entry></properties>
                        """, UTF_8))).isEqualTo(Map.of("window", "32"));
    }

    @Test
    void aVariableIsAnotherKeyOrComesFromOutside() throws Exception {
        assertThat(values(read("a = 1\nb = ${a}/${outside}\n", UTF_8))).containsEntry("b", "1/OUTSIDE");
    }

    @Test
    void aContinuedValueIsOnTheLineOfItsKeyAndTheLastOfTwoKeysCounts() throws Exception {
        SettingsFile file = read("a = 1\nb = x, \\\n  y\nA = 2\n", UTF_8);

        assertThat(values(file)).containsEntry("a", "2").containsEntry("b", "x, y");
        assertThat(file.lineOf("b")).isEqualTo(2);
        assertThat(file.lineOf("a")).isEqualTo(4);
    }

    @Test
    void whatIsAmbiguousIsRefusedWithTheReason() {
        assertThatThrownBy(() -> read(CLEAN, UTF_16LE)).hasMessageContaining("without a byte order mark");
        assertThatThrownBy(() -> read("a = 1\nb = x\\", UTF_8)).hasMessageContaining("ends with a backslash");
        assertThatThrownBy(() -> read("a = 1\nb = C:\\users\\secret\n", UTF_8))
                .hasMessageContaining("line 2")
                .hasMessageNotContaining("secret");
        assertThatThrownBy(() -> read("#".repeat(SettingsFile.MAX_BYTES + 1), UTF_8))
                .hasMessageContaining("larger than 1 MiB");
    }

    private SettingsFile read(String text, Charset charset) throws IOException, UnreadableException {
        return SettingsFile.read(Files.writeString(folder.resolve("a.cfg"), text, charset));
    }

    private static Map<String, Object> values(SettingsFile file) throws UnreadableException {
        return file.values(name -> name.equals("outside") ? "OUTSIDE" : null);
    }
}
