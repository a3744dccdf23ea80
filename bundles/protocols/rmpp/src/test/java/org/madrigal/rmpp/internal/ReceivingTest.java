package org.madrigal.rmpp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.api.Received;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

class ReceivingTest extends Bench {
    @Test
    void segmentsOutOfOrderAreKeptAndAGapIsReportedWhenTheSenderIsDone() {
        Mad message = request(6);
        feed(message, 1, 3, 2, 5);
        assertThat(near.takeSent()).containsExactly("ACK 1/65");

        feed(message, 6, 4);

        assertThat(near.takeSent()).containsExactly("ACK 3/65", "ACK 6/65");
        assertThat(near.delivered).extracting(Received::mad).containsExactly(message);
    }

    @Test
    void onlyADuplicateOfWhatWasAcknowledgedDrawsAnotherAck() {
        feed(request(6), 1, 2, 2, 4, 4, 1);

        assertThat(near.takeSent()).containsExactly("ACK 1/65", "ACK 2/65");
        assertThat(near.drops).containsExactly("rmpp-duplicate", "rmpp-duplicate", "rmpp-duplicate");
    }

    @Test
    void straySegmentsAreCountedAndGetNoReply() {
        feed(request(100), 2, 1, 66);

        assertThat(near.takeSent()).containsExactly("ACK 1/65");
        assertThat(near.drops).containsExactly("rmpp-unknown-transfer", "rmpp-past-window");
    }

    @Test
    void aFinishedTransferRepeatsItsAckForTenSeconds() {
        Mad message = request(2);
        feed(message, 1, 2);
        clock.advanceMillis(9_999);
        feed(message, 2, 1);
        clock.advanceMillis(1);
        feed(message, 2);

        assertThat(near.takeSent()).containsExactly("ACK 1/65", "ACK 2/65", "ACK 2/65", "ACK 2/65");
        assertThat(near.delivered).hasSize(1);
    }

    @Test
    void anotherMessageUnderTheSameKeyIsNeitherSwallowedNorMixedIn() {
        feed(request(1), 1);
        feed(request(4), 1, 3);
        feed(request(3), 1, 2, 3);

        assertThat(near.delivered).extracting(Received::mad).containsExactly(request(1), request(3));
    }

    @Test
    void aSenderNeedNotAnnounceTheLength() {
        Mad message = message(MadClass.SA, Method.GET_MULTI, 7, 450);
        near.receive(segment(message, 1).with(Header.RMPP_PAYLOAD_LENGTH, 0), far.address);
        feed(message, 3, 2);

        assertThat(near.delivered).extracting(Received::mad).containsExactly(message);
    }

    @Test
    void aStalledTransferIsAbortedAfterFortySeconds() {
        feed(response(3), 1, 2);
        clock.advanceMillis(39_999);
        assertThat(near.takeSent()).containsExactly("ACK 1/65");

        clock.advanceMillis(1);

        assertThat(near.takeSent()).containsExactly("ABORT 118");
        assertThat(near.abandoned).singleElement().asString().contains("stalled for 40 s");
    }

    @Test
    void aLongTransferThatKeepsMovingIsNotAbortedAndReportsItsProgress() {
        Mad message = response(400);
        for (int number = 1; number <= 400; number++) {
            feed(message, number);
            clock.advanceMillis(300);
        }

        assertThat(near.delivered).hasSize(1);
        assertThat(near.progress).isEqualTo(399);
    }

    @ParameterizedTest
    @CsvSource({
        "2, RMPP_LAST, 1, 119", "3, RMPP_LAST, 0, 119", "3, RMPP_PAYLOAD_LENGTH, 3, 119", "2, RMPP_SEGMENT, 4, 119",
        "2, RMPP_FIRST, 1, 120", "1, RMPP_FIRST, 0, 120", "2, RMPP_SEGMENT, 0, 120", "2, RMPP_TYPE, 9, 121",
        "2, RMPP_STATUS, 1, 124", "2, RMPP_VERSION, 2, 125", "2, RMPP_VERSION, 0, 125"
    })
    void aBadSegmentAbortsItsTransfer(int number, Header field, long value, int abort) {
        Mad message = response(3);
        feed(message, 1);

        near.receive(segment(message, number).with(field, value), far.address);

        assertThat(near.sent.get(1).method()).isEqualTo(Method.GET);
        assertThat(near.takeSent()).containsExactly("ACK 1/65", "ABORT " + abort);
        assertThat(near.abandoned).singleElement().asString().contains("ABORT " + abort);
        assertThat(budget.memory.used()).isZero();
    }

    @Test
    void anAbortInAnotherVersionIsNotAbortedInTurn() {
        near.receive(Packets.refusal(request(1), Fault.BAD_VERSION).with(Header.RMPP_VERSION, 2), far.address);

        assertThat(near.takeSent()).isEmpty();
        assertThat(near.drops).containsExactly("rmpp-bad-version");
    }

    @Test
    void nothingIsKeptForNobody() {
        near.wants = false;
        feed(response(3), 1);

        assertThat(near.takeSent()).containsExactly("ABORT 127");
        assertThat(clock.isIdle()).isTrue();
    }

    @Test
    void aResponseWhoseRequestHasEndedGetsNoFurtherWindow() {
        Mad message = response(100);
        feed(message, 1);
        near.wants = false;

        feed(message, IntStream.rangeClosed(2, 65).toArray());

        assertThat(near.takeSent()).containsExactly("ACK 1/65", "ABORT 127");
        assertThat(budget.memory.used()).isZero();
    }

    private void feed(Mad message, int... numbers) {
        for (int number : numbers) {
            near.receive(segment(message, number), far.address);
        }
    }
}
