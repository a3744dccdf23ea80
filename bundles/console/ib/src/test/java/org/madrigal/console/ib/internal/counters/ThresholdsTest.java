package org.madrigal.console.ib.internal.counters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.wire.pm.Counter;

class ThresholdsTest {
    @TempDir
    Path folder;

    final List<String> warnings = new ArrayList<>();

    private Thresholds read(String text) throws IOException {
        return Thresholds.read(Files.writeString(folder.resolve("limits"), text), warnings::add);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "VL15Dropped=16",
                "\ufeff# ours\r\n\r\n vl15dropped = 0x10  # noisy\r\n",
                "\"VL15Dropped\";\"16\"",
                "VL15Dropped\t16"
            })
    void readsALineAsPeopleWriteIt(String text) throws IOException {
        assertThat(read(text).limits()).containsExactly(Map.entry(Counter.VL15_DROPPED, 16L));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aMisspeltCounterIsNamedByItsLine() throws IOException {
        assertThat(read("PortXmitWait=5\nSymbolErrors=10\n")).hasToString("[PortXmitWait = 5]");
        assertThat(warnings).singleElement().asString().contains("limits:2: expected an error counter");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,000", "1e3", "-1", "", "10 20"})
    void aValueThatIsNoPlainNumberIsRefused(String value) {
        assertThatThrownBy(() -> read("\nPortXmitWait=" + value))
                .hasMessageContaining("limits:2: '" + value + "' is not");
    }

    @Test
    void countersAreUnsigned() {
        assertThat(Thresholds.NONE.isPassedBy(Counter.XMIT_WAIT, -1)).isTrue();
        assertThat(ErrorText.rounded(new StringBuilder(), -1, true)).hasToString("64.000EB");
    }
}
