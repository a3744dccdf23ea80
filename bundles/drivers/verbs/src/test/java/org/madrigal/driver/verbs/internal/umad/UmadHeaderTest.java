package org.madrigal.driver.verbs.internal.umad;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.madrigal.driver.verbs.internal.abi.Memory;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Lid;

/** Soft-RoCE has no LIDs, service levels or second partition, so those are checked against ib_user_mad.h's bytes. */
class UmadHeaderTest {
    private static final Address ADDRESS = new Address(
            Lid.of(0xB123),
            0x45,
            Address.GSI_Q_KEY,
            7,
            0x0102,
            3,
            new Grh(Gid.parse("fe80::9"), 2, 200, 0x81, 0xABCDE));
    private static final byte[] BYTES = HexFormat.of()
            .parseHex("00".repeat(20) + "00000045" + "80010000" + "b123" + "07" + "03" + "01" + "02" + "c8" + "81"
                    + "fe800000000000000000000000000009" + "000abcde" + "0201" + "00".repeat(6));

    @Test
    void anAddressIsWrittenAsTheKernelReadsIt() {
        ByteBuffer header = Memory.struct(UmadHeader.SIZE).putInt(4, 110);

        UmadHeader.write(header, ADDRESS);

        assertThat(header.array()).isEqualTo(BYTES);
    }

    @Test
    void aSourceKeepsThePKeyIndexAndPathThatItsReplyNeeds() {
        assertThat(UmadHeader.source(Memory.struct(UmadHeader.SIZE).put(0, BYTES)))
                .isEqualTo(ADDRESS);
    }
}
