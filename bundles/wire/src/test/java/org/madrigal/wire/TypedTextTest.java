package org.madrigal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedTextTest {
    @Test
    void whatCouldSteerATerminalBecomesASpaceAndLettersStay() {
        assertThat(Printable.of("a\033[2J\u009b\n\u202e\u2028<é\uD83D\uDE00>")).isEqualTo("a [2J    <é\uD83D\uDE00>");
        assertThat(Printable.of("a\u007fb")).isEqualTo("a b");
    }

    @ParameterizedTest
    @CsvSource({"10, 10", "010, 8", "' 0X10 ', 16", "0, 0", "0xffffffffffffffff, -1", "18446744073709551615, -1"})
    void aNumberIsReadAsTheStockToolsDo(String text, long value) {
        assertThat(Unsigned.parse("the key", text)).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0x", "-1", "09", "5ec2e7", "0x10000000000000000"})
    void aMistypedKeyIsNotQuoted(String text) {
        assertThatThrownBy(() -> Unsigned.parse("the key", text))
                .hasMessage("the key is not an unsigned number of up to 64 bits")
                .hasNoCause();
    }
}
