package org.madrigal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClassFormatTest {
    private static final MadClass VENDOR = MadClass.vendor(0x39, 0x02CAFE);
    private static final ClassFormat KEYED =
            ClassFormat.of("Probe", VENDOR).withKeyAt(40).withDataAt(48);

    static final class Sample extends Attribute<Sample> {
        static final Layout<Sample> LAYOUT = new Layout<>();
        static final Field<Sample, String> NAME = LAYOUT.text("Name", 4);
        static final List<Field<Sample, Integer>> LEVELS = LAYOUT.array("Level", 2, name -> LAYOUT.signed(name, 12));
        static final IntField<Sample> FLAGS = LAYOUT.hex("Flags", 8);
        static final LongField<Sample> SECRET = LAYOUT.key("Secret", 16);
        static final Field<Sample, Payload> MASK = LAYOUT.bytes("Mask", 2, Payload::toHex);
        static final AttributeType<Sample> TYPE = LAYOUT.build("Sample", KEYED, 0x10, 12, Sample::new);

        Sample(Contents<Sample> contents) {
            super(contents);
        }
    }

    private final Sample sample = Sample.TYPE
            .builder()
            .set(Sample.NAME, "é\033")
            .set(Sample.LEVELS.get(0), -2)
            .set(Sample.LEVELS.get(1), 2047)
            .build();

    @Test
    void textAndSignedNumbersLieAsInC() {
        assertThat(sample.toPayload().toHex()).isEqualTo("c3a91b00" + "ffe7ff" + "00" + "0000" + "0000");
        assertThat(sample.get(Sample.LEVELS.get(0))).isEqualTo(-2);
        assertThat(sample.get(Sample.NAME)).isEqualTo("é\033");
        assertThat(sample).hasToString("Sample[Name=é , Level0=-2, Level1=2047, Flags=0x00, Mask=0000]");
    }

    @ParameterizedTest
    @CsvSource({"Level1, -2048, -2048", "Level1, 0x10, 16", "Flags, 017, 0x0f", "Name, abcd, abcd", "Mask, 0x00FF, 00ff"
    })
    void aFieldIsReadFromText(String name, String typed, String shown) {
        assertThat(field(name).text(field(name).parse(sample, typed))).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({
        "Level0, 2048, 'Level0 must be -2048 to 2047, not 2048'",
        "Level0, warm, Level0 is not a number of up to 12 bits",
        "Flags, 256, 'Flags must be 0 to 255, not 256'",
        "Name, abcde, 'Name holds 4 bytes, not 5'",
        "Mask, ff, Mask takes 4 hexadecimal digits",
        "Secret, 0x5ec2e7, Secret has only 16 bits",
        "Secret, 5ec2, Secret is not an unsigned number of up to 64 bits"
    })
    void whatDoesNotFitIsRefusedAndNoKeyIsQuoted(String name, String typed, String message) {
        assertThatThrownBy(() -> field(name).parse(sample, typed)).hasMessage(message);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theKeyAndTheDataLieWhereTheFormatSays(boolean rmpp) {
        Mad mad = KEYED.withKey(
                Mad.builder(VENDOR, Method.SET, 0x10).rmpp(rmpp).data(sample).build(), 0x0102030405060708L);

        assertThat(hex(mad, 40, 12)).isEqualTo("0102030405060708" + "c3a91b00");
        assertThat(KEYED.key(mad)).isEqualTo(0x0102030405060708L);
        assertThat(Sample.TYPE.read(mad)).isEqualTo(sample);
    }

    @Test
    void dataCanStartWithinTheStandardHeader() {
        ClassFormat congestion = ClassFormat.of(MadClass.of(0x21, 2)).withKeyAt(24);
        AttributeType<Sample> early = Sample.TYPE.in(congestion.withDataAt(60));
        Sample value = early.decode(sample.toPayload());

        Mad mad = congestion.withKey(
                Mad.builder(congestion.madClass(), Method.GET_RESP, 0x10)
                        .data(value)
                        .build(),
                -1);

        assertThat(hex(mad, 23, 10)).isEqualTo("00ffffffffffffffff00");
        assertThat(hex(mad, 60, 7)).isEqualTo("c3a91b00ffe7ff");
        assertThat(early.read(mad)).isEqualTo(value);
    }

    @Test
    void aKeyThatTheDataOrAStandardHeaderWouldOverwriteIsRefused() {
        assertThatThrownBy(() -> Sample.TYPE.in(ClassFormat.of(VENDOR).withKeyAt(40)))
                .hasMessageContaining("withDataAt");
        assertThatThrownBy(() -> ClassFormat.of(VENDOR).withKeyAt(24)).hasMessageContaining("from 40 to 248, not 24");
    }

    @Test
    void aTableNeedsRmppAndWholeRecords() {
        MadBuilder builder = Mad.builder(VENDOR, Method.GET_RESP, 0x10);
        Mad table = builder.table(Sample.TYPE, Stream.of(sample, Sample.TYPE.zero()))
                .build();
        Mad cut = table.toBuilder().data(table.data().slice(0, 30)).build();

        assertThat(Sample.TYPE.readTable(table)).containsExactly(sample, Sample.TYPE.zero());
        assertThatThrownBy(() -> Sample.TYPE.readTable(cut))
                .hasMessage("22 bytes are no table of Sample, which has 12");
        assertThatThrownBy(() ->
                        Sample.TYPE.readTable(table.toBuilder().rmpp(false).build()))
                .hasMessageContaining("must come by RMPP");
    }

    private static Field<Sample, ?> field(String name) {
        return Sample.TYPE.fields().stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static String hex(Mad mad, int from, int count) {
        ByteBuffer bytes = ByteBuffer.allocate(mad.length());
        mad.writeTo(bytes);
        return HexFormat.of().formatHex(bytes.array(), from, from + count);
    }
}
