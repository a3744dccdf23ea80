package org.madrigal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MadTest {
    private static final MadClass VENDOR = MadClass.vendor(0x32, 0x001405);

    @Test
    void laysOutADirectedSmp() {
        Mad mad = Mad.builder(MadClass.SMP, Method.GET, 0x0015)
                .route(DirectedRoute.of(1, 200))
                .returnPath(2, 129)
                .modifier(0x8000_00C8L)
                .set(Header.TRANSACTION_ID, 0xF102_0304_0506_0708L)
                .set(Header.M_KEY, 0x1112_1314_1516_1718L)
                .data(Payload.wrap(new byte[] {0x7F}))
                .build();

        assertThat(hex(mad, 0, 36))
                .isEqualTo(
                        "0181010100000002" + "f102030405060708" + "00150000800000c8" + "1112131415161718" + "ffffffff");
        assertThat(hex(mad, 64, 2)).isEqualTo("7f00");
        assertThat(hex(mad, 128, 4)).isEqualTo("0001c800");
        assertThat(hex(mad, 192, 4)).isEqualTo("00008100");
        assertThat(mad.modifier()).isEqualTo(2_147_483_848L);
        assertThat(mad.route()).hasToString("0,1,200");
    }

    @Test
    void theDirectionBitIsNoPartOfTheStatus() {
        Mad request = Mad.builder(MadClass.SMP, Method.SET, 0x0015)
                .route(DirectedRoute.of(3))
                .build();

        Mad response = request.response().status(Status.UNSUPPORTED_ATTRIBUTE).build();

        assertThat(hex(response, 3, 3)).isEqualTo("81800c");
        assertThat(response.status()).isEqualTo(Status.UNSUPPORTED_ATTRIBUTE);
        assertThat(response.route()).isEqualTo(request.route());
    }

    @ParameterizedTest
    @CsvSource({"0, 20", "1, 21", "200, 220", "201, 241", "336, 376", "400, 440"})
    void anSaTransferCountsItsClassHeaderOncePerSegment(int data, long payloadLength) {
        assertThat(transfer(MadClass.SA, data).get(Header.RMPP_PAYLOAD_LENGTH)).isEqualTo(payloadLength);
    }

    @ParameterizedTest
    @CsvSource({"5000, 5096", "30000, 30556"})
    void aVendorTransferHasTheLengthThatLinuxSends(int data, long payloadLength) {
        Mad mad = transfer(VENDOR, data);

        assertThat(mad.get(Header.RMPP_PAYLOAD_LENGTH)).isEqualTo(payloadLength);
        assertThat(hex(mad, 24, 3)).isEqualTo("010101");
        assertThat(hex(mad, 37, 3)).isEqualTo("001405");
        assertThat(mad.length()).isEqualTo(40 + data);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 200, 201, 5000})
    void aTransferIsReadBackWithItsLength(int data) {
        Mad mad = transfer(MadClass.SA, data);

        assertThat(Mad.read(bytes(mad)).data()).isEqualTo(mad.data());
        assertThat(mad.toPacket().length()).isEqualTo(256);
    }

    @Test
    void changedDataChangesTheLengthOnlyWhenAsked() {
        Mad transfer = transfer(MadClass.SA, 336);
        Payload part = transfer.data().slice(0, 200);

        assertThat(transfer.toBuilder().data(part).build().get(Header.RMPP_PAYLOAD_LENGTH))
                .isEqualTo(376);
        assertThat(transfer.toBuilder().data(part).rmpp(true).build().get(Header.RMPP_PAYLOAD_LENGTH))
                .isEqualTo(220);
    }

    @Test
    void theResponseToATransferIsAPlainEmptyPacket() {
        Mad response = transfer(VENDOR, 5000).response().build();

        assertThat(response).isEqualTo(Mad.builder(VENDOR, Method.GET_RESP, 1).build());
    }

    @Test
    void anyPacketIsWrittenBackUnchanged() {
        var random = new Random(2);
        for (int madClass = 0; madClass < 256; madClass++) {
            byte[] packet = new byte[Mad.SIZE];
            random.nextBytes(packet);
            packet[1] = (byte) madClass;

            Mad mad = Mad.read(ByteBuffer.wrap(packet));

            assertThat(bytes(mad).array()).isEqualTo(packet);
            assertThat(mad.toBuilder().build()).isEqualTo(mad);
            assertThat(mad.response().build().isResponse()).isTrue();
        }
    }

    @Test
    void aBaseboardMadIsAResponseByItsModifier() {
        Mad send = Mad.builder(MadClass.of(0x05, 1), Method.SEND, 1).build();

        assertThat(send.isResponse()).isFalse();
        assertThat(send.with(Header.ATTRIBUTE_MODIFIER, 1).isResponse()).isTrue();
    }

    @Test
    void refusesWhatDoesNotFit() {
        assertThatThrownBy(() -> Mad.read(ByteBuffer.allocate(23))).hasMessageContaining("at least 24 bytes");
        assertThatThrownBy(() -> Mad.read(ByteBuffer.allocate(257))).hasMessageContaining("not 257");
        assertThatThrownBy(() -> Mad.builder(MadClass.SMP, Method.SET, 1)
                        .data(Payload.wrap(new byte[65]))
                        .build())
                .hasMessageContaining("holds 64 bytes");
        assertThatThrownBy(() -> Mad.builder(MadClass.PM, Method.GET, 1).rmpp(true))
                .hasMessage("class PM has no RMPP");
        assertThatThrownBy(() -> Mad.builder(MadClass.PM, Method.GET, 1).route(DirectedRoute.LOCAL))
                .hasMessageContaining("needs a LID");
        assertThatThrownBy(() -> Mad.builder(MadClass.PM, Method.GET, 1).modifier(1L << 32))
                .hasMessageContaining("0 to 4294967295");
    }

    @Test
    void aBuilderCannotChangeTheMadThatItBuilt() {
        MadBuilder builder = Mad.builder(MadClass.PM, Method.GET, 1);
        builder.build();

        assertThatThrownBy(() -> builder.modifier(1)).isInstanceOf(IllegalStateException.class);
    }

    private static Mad transfer(MadClass madClass, int length) {
        byte[] data = new byte[length];
        new Random(length).nextBytes(data);
        return Mad.builder(madClass, Method.SET, 1)
                .rmpp(true)
                .data(Payload.wrap(data))
                .build();
    }

    private static ByteBuffer bytes(Mad mad) {
        var bytes = ByteBuffer.allocate(mad.length());
        mad.writeTo(bytes);
        return bytes.flip();
    }

    private static String hex(Mad mad, int from, int count) {
        return HexFormat.of().formatHex(bytes(mad).array(), from, from + count);
    }
}
