package org.madrigal.wire.smp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.madrigal.wire.IntField;

class LinkRateTest {
    @ParameterizedTest
    @CsvSource({
        // CapabilityMask, CapabilityMask2, and the three generations of active speed
        "0, 0, 1, 0, 0, SDR",
        "0, 0, 2, 0, 0, DDR",
        "0, 0, 4, 2, 0, QDR",
        "0x4000, 0, 4, 0, 0, QDR",
        "0x4000, 0, 4, 1, 0, FDR",
        "0x4000, 0, 0, 2, 0, EDR",
        "0x4000, 0, 0, 4, 0, HDR",
        "0xc000, 0, 0, 8, 1, NDR",
        "0x4000, 0x800, 0, 8, 1, NDR",
        "0xc000, 0x800, 0, 0, 1, XDR",
        "0xc000, 0x800, 0, 8, 2, UNKNOWN",
        "0x4000, 0, 4, 3, 0, UNKNOWN",
        "0, 0, 8, 0, 0, UNKNOWN"
    })
    void theMasksOfPort0SayWhichSpeedFieldCounts(
            long mask, int mask2, int plain, int extended, int extended2, LinkSpeed speed) {
        PortInfo port0 =
                PortInfo.TYPE.zero().with(PortInfo.CAPABILITY_MASK, mask).with(PortInfo.CAPABILITY_MASK2, mask2);
        PortInfo port = PortInfo.TYPE
                .builder()
                .set(PortInfo.LINK_SPEED_ACTIVE, plain)
                .set(PortInfo.LINK_SPEED_EXT_ACTIVE, extended)
                .set(PortInfo.LINK_SPEED_EXT2_ACTIVE, extended2)
                .build();

        assertThat(LinkSpeed.active(port, port0)).isEqualTo(speed);
    }

    @ParameterizedTest
    @EnumSource
    void aSpeedThatIsWrittenIsReadBack(LinkSpeed speed) {
        var builder = PortInfo.TYPE
                .builder()
                .set(PortInfo.CAPABILITY_MASK, speed.capabilityMask())
                .set(PortInfo.CAPABILITY_MASK2, speed.capabilityMask2());
        speed.writeTo(builder);
        PortInfo port = builder.build();

        assertThat(LinkSpeed.active(port, port).refinedBy(MlnxExtPortInfo.of(speed)))
                .isEqualTo(speed);
        assertThat(LinkSpeed.fastestSupported(port, port)).isEqualTo(LinkSpeed.active(port, port));
    }

    @ParameterizedTest
    @CsvSource({"1, 1x", "2, 4x", "4, 8x", "8, 12x", "16, 2x", "0, ??", "3, ??", "32, ??"})
    void widthCodesAreNotInTheOrderOfTheWidths(int code, String width) {
        assertThat(LinkWidth.of(code)).hasToString(width);
    }

    @Test
    void fourLanesAreWiderThanTwo() {
        assertThat(LinkWidth.widestOf(1 | 2 | 16)).isEqualTo(LinkWidth.X4);
    }

    @Test
    void codesReadAsInSmpquery() {
        assertThat(text(PortInfo.LINK_WIDTH_SUPPORTED, 19)).isEqualTo("1X or 4X or 2X");
        assertThat(text(PortInfo.LINK_WIDTH_SUPPORTED, 2)).isEqualTo("4X (IBA extension)");
        assertThat(text(PortInfo.LINK_WIDTH_ENABLED, 33)).isEqualTo("1X or undefined (33)");
        assertThat(text(PortInfo.LINK_SPEED_ENABLED, 4)).isEqualTo("10.0 Gbps (IBA extension)");
        assertThat(text(PortInfo.LINK_SPEED_ENABLED, 0)).isEqualTo("undefined (0) (IBA extension)");
        assertThat(text(PortInfo.LINK_SPEED_EXT_ENABLED, 30)).isEqualTo("Extended link speeds disabled");
        assertThat(text(PortInfo.MTU_CAP, 0)).isEqualTo("?(0)");
        assertThat(text(PortInfo.CAPABILITY_MASK2, 0x820)).isEqualTo("0x820\n\t\t\t\tIsLinkSpeedHDRSupported");
    }

    @Test
    void theFieldsForXdrArePrintedOnlyWhereTheyAreUsed() {
        PortInfo older = PortInfo.TYPE.zero();

        assertThat(older.printedFields()).last().isEqualTo(PortInfo.LINK_SPEED_EXT_ENABLED);
        assertThat(older.with(PortInfo.LINK_SPEED_EXT2_SUPPORTED, 1).printedFields())
                .last()
                .isEqualTo(PortInfo.LINK_SPEED_EXT2_ENABLED);
    }

    private static String text(IntField<PortInfo> field, int code) {
        return field.text(PortInfo.TYPE.zero().with(field, code));
    }
}
