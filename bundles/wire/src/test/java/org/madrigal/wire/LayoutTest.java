package org.madrigal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class LayoutTest {
    @Test
    void fieldsFollowEachOtherFromTheTopBit() {
        Sample sample = Sample.TYPE
                .builder()
                .set(Sample.FLAG, 1)
                .set(Sample.LABEL, 0xABCDE)
                .set(Sample.COUNT, -1L)
                .set(Sample.TAIL, Payload.wrap(new byte[] {9}))
                .build();

        assertThat(sample.toPayload().toHex()).isEqualTo("8abcde" + "ffffffffffffffff" + "00000000" + "0900");
        assertThat(Sample.COUNT.text(sample)).isEqualTo("18446744073709551615");
        assertThat(Sample.COUNT.plain(sample))
                .hasToString("18446744073709551615")
                .isInstanceOf(Number.class);
        assertThat(Sample.LABEL.plain(sample)).isEqualTo("0x0abcde");
    }

    @Test
    void settingAFieldLeavesItsNeighboursAndReservedBits() {
        Sample ones = Sample.TYPE.decode(Payload.wrap(HexFormat.of().parseHex("ff".repeat(17))));

        assertThat(ones.with(Sample.LABEL, 0).toPayload().toHex()).isEqualTo("f00000" + "ff".repeat(14));
        assertThat(ones.with(Sample.TAIL, Payload.EMPTY).toPayload().toHex()).isEqualTo("ff".repeat(15) + "0000");
    }

    @Test
    void reservedFieldsTakeAComponentBitButAreNotListed() {
        assertThat(Sample.TYPE.fields()).map(Field::componentMask).containsExactly(1L, 4L, 8L, 16L, 32L);
    }

    @Test
    void aKeyStaysOutOfTheText() {
        assertThat(Sample.TYPE.zero().with(Sample.KEY, 0x5EC2E7L))
                .hasToString("Sample[Flag=0, Label=0x000000, Count=0, Tail=0000]");
    }

    @Test
    void aValueThatDoesNotFitIsRefused() {
        Sample zero = Sample.TYPE.zero();

        assertThatThrownBy(() -> zero.with(Sample.FLAG, 2)).hasMessage("Flag must be 0 to 1, not 2");
        assertThatThrownBy(() -> zero.with(Sample.LABEL, -1)).hasMessageContaining("Label must be");
        assertThatThrownBy(() -> zero.with(Sample.TAIL, Payload.wrap(new byte[3])))
                .hasMessage("Tail holds 2 bytes, not 3");
        assertThatThrownBy(() -> Sample.TYPE.decode(Payload.wrap(new byte[16])))
                .hasMessage("Sample has 17 bytes, but only 16 came");
    }

    @Test
    void aDeclarationThatCannotBeRightIsRefused() {
        assertThatThrownBy(() -> new Layout<Sample>().reserved(8).build("Short", MadClass.PM, 1, 2, Sample::new))
                .hasMessage("Short has 16 bits, but its fields take 8");
        assertThatThrownBy(() -> new Layout<Sample>().number("Signed", 32)).hasMessageContaining("32 bits wide");
        assertThatThrownBy(() -> new Layout<Sample>().reserved(4).gid("Shifted"))
                .hasMessageContaining("must start on a byte");
    }

    @Test
    void classPortInfoHasItsRedirectAtByte8() {
        String redirect = "fe800000000000000000000000000001" + "01200003" + "bfff" + "8001" + "00abcdef" + "80010000";
        ClassPortInfo info = ClassPortInfo.TYPE.decode(
                Payload.wrap(HexFormat.of().parseHex("01011300" + "00000052" + redirect + "00".repeat(32))));

        assertThat(info.toString())
                .contains(
                        "CapabilityMask=0x1300, CapabilityMask2=0x00000002, RespTimeValue=0x12, RedirectGID=fe80::1, RedirectTC=0x01, RedirectSL=2, RedirectFL=0x000003, RedirectLID=49151, RedirectPKey=0x8001, RedirectQP=0xabcdef");
        assertThat(info.get(ClassPortInfo.REDIRECT_Q_KEY)).isEqualTo(0x8001_0000L);
    }

    static final class Sample extends Attribute<Sample> {
        static final Layout<Sample> LAYOUT = new Layout<>();
        static final IntField<Sample> FLAG = LAYOUT.number("Flag", 1);
        static final IntField<Sample> LABEL = LAYOUT.reserved(3).hex("Label", 20);
        static final LongField<Sample> COUNT = LAYOUT.longNumber("Count", 64);
        static final LongField<Sample> KEY = LAYOUT.key("Key", 32);
        static final Field<Sample, Payload> TAIL = LAYOUT.bytes("Tail", 2, Payload::toHex);
        static final AttributeType<Sample> TYPE = LAYOUT.build("Sample", MadClass.PM, 0x100, 17, Sample::new);

        Sample(Contents<Sample> contents) {
            super(contents);
        }
    }
}
