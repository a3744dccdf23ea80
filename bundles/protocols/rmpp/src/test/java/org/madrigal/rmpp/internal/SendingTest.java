package org.madrigal.rmpp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;

class SendingTest extends Bench {
    @ParameterizedTest
    @CsvSource({
        "0x03, 0, 1, 20, 20", "0x03, 336, 2, 376, 156", "0x03, 200, 1, 220, 220", "0x30, 217, 2, 225, 5",
        "0x4f, 432, 2, 440, 220", "0x06, 193, 2, 249, 29", "0x10, 0, 1, 28, 28", "0x12, 385, 3, 469, 29"
    })
    void lengthsCountTheClassHeaderOnceForEachSegment(int id, int length, int segments, long first, long last) {
        Mad message = message(MadClass.of(id, 1), Method.SET, 7, length);
        near.send(message, far.address, 0, 0);
        ack(message, 1, 65);

        assertThat(near.sent).hasSize(segments);
        assertThat(near.sent.get(0).get(Header.RMPP_PAYLOAD_LENGTH)).isEqualTo(first);
        assertThat(near.sent.get(segments - 1).get(Header.RMPP_PAYLOAD_LENGTH)).isEqualTo(last);
    }

    @Test
    void segmentsAndTheirReassemblyShareTheMessagesBytes() {
        byte[] bytes = new byte[3 * SEGMENT];
        near.wire = packet -> clock.execute(() -> far.receive(packet, near.address));
        far.wire = packet -> clock.execute(() -> near.receive(packet, far.address));
        near.send(request(0).toBuilder().data(Payload.wrap(bytes)).build(), far.address, 0, 0);
        clock.advanceMillis(1);

        Arrays.fill(bytes, (byte) 9);

        Payload received = far.delivered.get(0).mad().data();
        assertThat(received.buffers()).hasSize(3);
        assertThat(received.toByteArray()).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({"300, 300", "5000, 2000", "0, 2000"})
    void aSilentPeerIsTriedAgainAndThenToldThatItWasTooOften(long timeout, long wait) {
        near.send(request(3), far.address, timeout, 2);

        clock.advanceMillis(3 * wait - 1);
        assertThat(near.takeSent()).containsExactly("DATA 1", "DATA 1", "DATA 1");
        clock.advanceMillis(1);

        assertThat(near.takeSent()).containsExactly("ABORT 126");
        assertThat(near.outcomes).containsExactly("timed out: no RMPP ACK for segment 1 of 3 in 3 x " + wait + " ms");
    }

    @Test
    void onceThePeerHasAnsweredLossIsRepairedWithinAFewRoundTrips() {
        Mad message = sending(10);
        clock.advanceMillis(10);
        ack(message, 1, 65);
        ack(message, 6, 65);
        near.takeSent();

        clock.advanceMillis(30);
        assertThat(near.takeSent()).isEmpty();
        clock.advanceMillis(10);

        assertThat(near.takeSent()).isEqualTo(data(7, 10));
    }

    @Test
    void progressGivesTheRetriesBack() {
        Mad message = request(5);
        near.send(message, far.address, 100, 1);
        for (int segment = 1; segment <= 5; segment++) {
            clock.advanceMillis(199);
            ack(message, segment, 65);
        }

        assertThat(near.outcomes).containsExactly("acknowledged");
    }

    @Test
    void anOlderAckChangesNothing() {
        Mad message = sending(100);
        ack(message, 1, 20);
        ack(message, 10, 20);
        near.takeSent();

        ack(message, 5, 30);
        ack(message, 15, 19);
        clock.advanceMillis(20);

        assertThat(near.takeSent()).isEqualTo(data(11, 20));
    }

    @Test
    void aClosedWindowIsProbedAndNeverOverrun() {
        Mad message = sending(5);
        ack(message, 1, 1);
        clock.advanceMillis(20);
        ack(message, 1, 3);

        assertThat(near.takeSent()).containsExactly("DATA 1", "DATA 2", "DATA 3");
    }

    @Test
    void aHugeWindowIsFilledOneSendQueueAtATime() {
        ack(sending(300), 1, 0xFFFF_FFFFL);
        assertThat(near.takeSent()).isEqualTo(data(2, 129));

        clock.advanceMillis(2);

        assertThat(near.takeSent()).isEqualTo(data(130, 300));
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 0, 122", "2, 65, 0, 123", "9, 65, 0, 123", "1, 65, 5, 124"})
    void aBadAckIsAborted(long segment, long window, int status, int abort) {
        near.receive(Packets.ack(sending(3), segment, window).with(Header.RMPP_STATUS, status), far.address);

        assertThat(near.takeSent()).containsExactly("ABORT " + abort);
        assertThat(near.outcomes)
                .singleElement()
                .asString()
                .startsWith("failed")
                .contains("ABORT " + abort);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 118, 119, 120, 121, 122, 123, 124, 125, 126, 127})
    void aStopOrAbortEndsTheSendAndGetsNoReply(int status) {
        near.receive(control(sending(3), status == 1 ? 3 : 4, status), far.address);

        assertThat(near.takeSent()).isEmpty();
        assertThat(near.outcomes)
                .singleElement()
                .asString()
                .contains("the peer ended", (status == 1 ? "STOP " : "ABORT ") + status);
    }

    @ParameterizedTest
    @CsvSource({"3, 0, 124", "3, 127, 124", "4, 1, 124", "4, 117, 124", "4, 128, 124", "0, 0, 121", "5, 0, 121"})
    void aBadTypeOrStatusIsAborted(int type, int status, int abort) {
        near.receive(control(sending(3), type, status), far.address);

        assertThat(near.takeSent()).containsExactly("ABORT " + abort);
        assertThat(near.outcomes).singleElement().asString().startsWith("failed");
    }

    @Test
    void theTurnIsGivenAgainWhenTheLastAckComesAgainUntilTheRequestEnds() {
        Mad message = request(1);
        Segmentation.Transfer transfer = near.send(message, far.address, 100, 2);
        ack(message, 1, 1);
        clock.advanceMillis(10_000);
        ack(message, 1, 1);
        transfer.cancel();
        ack(message, 1, 1);

        assertThat(near.takeSent()).containsExactly("DATA 1", "ACK 0/1", "ACK 0/1");
        assertThat(near.outcomes).containsExactly("acknowledged");
    }

    @Test
    void aResponseStandsInForALostLastAck() {
        near.send(request(1), far.address, 100, 0);
        near.receive(segment(response(2), 1), far.address);
        clock.advanceMillis(1000);

        assertThat(near.outcomes).containsExactly("acknowledged");
        assertThat(near.takeSent()).containsExactly("DATA 1", "ACK 1/65");
    }

    @Test
    void aResponseStartsWithTheWindowThatTheRequesterGave() {
        Mad request = request(1);
        near.receive(segment(request, 1), far.address);
        near.receive(Packets.ack(Packets.ack(request, 1, 1), 0, 4), far.address);
        near.takeSent();

        near.send(response(9), far.address, 0, 0);

        assertThat(near.takeSent()).isEqualTo(data(1, 4));
    }

    @Test
    void anAckFindsItsRequestThoughTheUpperHalfOfTheIdWasRewritten() {
        ack(sending(1).with(Header.TRANSACTION_ID, 0x0003_0000_0000_0007L), 1, 1);

        assertThat(near.outcomes).containsExactly("acknowledged");
    }

    @Test
    void responsesWithOneIdAreKeptApartByPeer() {
        Mad message = response(2);
        near.send(message, far.address, 0, 0);
        near.send(message, Address.gsi(Lid.of(3)), 0, 0);
        near.send(message, far.address, 0, 0);
        assertThat(near.outcomes).singleElement().asString().contains("same transaction ID");

        near.receive(Packets.ack(message, 1, 65), Address.gsi(Lid.of(4)));
        ack(message, 1, 65);

        assertThat(near.takeSent()).containsExactly("DATA 1", "DATA 1", "DATA 2");
    }

    private Mad sending(int segments) {
        Mad message = request(segments);
        near.send(message, far.address, 1000, 2);
        near.takeSent();
        return message;
    }

    private void ack(Mad message, long segment, long windowLast) {
        near.receive(Packets.ack(message, segment, windowLast), far.address);
    }

    private static Mad control(Mad message, int type, int status) {
        return Packets.ack(message, 0, 0).with(Header.RMPP_TYPE, type).with(Header.RMPP_STATUS, status);
    }
}
