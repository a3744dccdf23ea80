package org.madrigal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PayloadTest {
    @Test
    void aGatheredPayloadBehavesAsItsBytesInOnePiece() {
        var random = new Random(1);
        for (int round = 0; round < 500; round++) {
            byte[] bytes = new byte[1 + random.nextInt(40)];
            random.nextBytes(bytes);
            int from = random.nextInt(bytes.length);
            int to = from + random.nextInt(bytes.length - from + 1);

            Payload gathered = inPieces(bytes, random);

            assertThat(gathered).isEqualTo(Payload.wrap(bytes)).hasSameHashCodeAs(Payload.wrap(bytes));
            assertThat(gathered.get(from)).isEqualTo(bytes[from] & 0xFF);
            assertThat(gathered.slice(from, to - from).toByteArray()).isEqualTo(Arrays.copyOfRange(bytes, from, to));
            assertThat(gathered.slice(bytes.length, 0).length()).isZero();
        }
    }

    @Test
    void givesEachPieceAsAReadOnlyBuffer() {
        Payload piece = Payload.wrap(new byte[] {1, 2, 3});

        assertThat(Payload.join(List.of(piece.slice(1, 2), Payload.EMPTY, piece))
                        .buffers())
                .containsExactly(ByteBuffer.wrap(new byte[] {2, 3}), ByteBuffer.wrap(new byte[] {1, 2, 3}))
                .allMatch(ByteBuffer::isReadOnly);
    }

    @Test
    void aSliceCannotReachPastItself() {
        Payload slice = Payload.wrap(new byte[8]).slice(2, 2);

        assertThatThrownBy(() -> slice.get(2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> slice.slice(1, 2)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void aCopyOutlivesChangesToItsSource() {
        byte[] source = {1};
        Payload copy = Payload.copyOf(source);

        source[0] = 2;

        assertThat(copy.toHex()).isEqualTo("01");
    }

    private static Payload inPieces(byte[] bytes, Random random) {
        List<Payload> pieces = new ArrayList<>();
        for (int at = 0; at < bytes.length; at += pieces.get(pieces.size() - 1).length()) {
            pieces.add(Payload.wrap(bytes).slice(at, Math.min(random.nextInt(6), bytes.length - at)));
        }
        return Payload.join(pieces);
    }
}
