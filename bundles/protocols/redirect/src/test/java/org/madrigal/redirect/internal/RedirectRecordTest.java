package org.madrigal.redirect.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;

/** The bytes are laid out by hand, at the offsets that libibmad's fields.c has. */
class RedirectRecordTest {
    private static final Mad REQUEST =
            Mad.builder(MadClass.PM, Method.GET, 0x12).build();
    private static final Address ASKED = Address.gsi(Lid.of(12)).withPKeyIndex(3);
    private static final String NO_GID = "00000000000000000000000000000000";
    private static final String GID = "fe800000000000000000000000000007";

    @Test
    void everyFieldIsReadAndWritten() {
        var target = new Address(
                Lid.of(49151), 0xABCDEF, 0x8123_4567, 5, 2, 0, new Grh(Gid.parse("fe80::7"), 0, 255, 0x11, 0x23456));
        String record = GID + "11523456" + "bfff" + "8002" + "00abcdef" + "81234567";

        assertThat(RedirectRecord.read(redirect(record), ASKED, Ports.LOCAL)).isEqualTo(target);
        assertThat(RedirectRecord.write(REQUEST, target, Ports.LOCAL)
                        .data()
                        .slice(8, 32)
                        .toHex())
                .isEqualTo(record);
    }

    @Test
    void aPortAndPartitionLeftAtZeroStayAsTheyWere() {
        Address asked = ASKED.withGrh(Grh.to(Gid.parse("fe80::5")));

        assertThat(RedirectRecord.read(redirect(NO_GID + "00000000 0000 0000 00000009 00000004"), asked, Ports.LOCAL))
                .isEqualTo(asked.withQueuePair(9, 4));
    }

    @ParameterizedTest
    @CsvSource({"7fff, 0", "0002, 2", "8003, 3"})
    void aPKeyIsFoundWhateverItsMembership(String pKey, int index) {
        Mad response = redirect(NO_GID + "00000000 0005" + pKey + "00000009 00000004");

        assertThat(RedirectRecord.read(response, Address.gsi(Lid.of(12)).withPKeyIndex(1), Ports.LOCAL)
                        .pKeyIndex())
                .isEqualTo(index);
    }

    @ParameterizedTest
    @CsvSource({
        "0005 ffff 00000000, to QP0",
        "c000 ffff 00000009, to LID 49152",
        "ffff ffff 00000009, to LID 65535",
        "0005 8044 00000009, into partition 0x0044"
    })
    void aTargetThatCannotBeReachedIsNamed(String fields, String cause) {
        assertThatThrownBy(() -> RedirectRecord.read(redirect(NO_GID + "00000000" + fields), ASKED, Ports.LOCAL))
                .hasMessageStartingWith("LID 12 redirected " + cause);
    }

    @Test
    void aLocalQueuePairIsNamedOnThePathThatTheRequesterTook() {
        var requester = new Address(Lid.of(30), 1, Address.GSI_Q_KEY, 4, 2, 3, Grh.to(Gid.parse("fe80::5")));

        assertThat(RedirectRecord.local(7, 8, requester, Ports.LOCAL))
                .isEqualTo(new Address(Lid.of(11), 7, 8, 4, 2, 0, Grh.to(Gid.parse("fe80::9"))));
    }

    private static Mad redirect(String fromByteEight) {
        byte[] record = HexFormat.of().parseHex("0101000000000000" + fromByteEight.replace(" ", ""));
        return REQUEST.response()
                .status(Status.REDIRECT)
                .data(Payload.wrap(record))
                .build();
    }
}
