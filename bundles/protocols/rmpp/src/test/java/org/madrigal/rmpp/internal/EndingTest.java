package org.madrigal.rmpp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.madrigal.api.internal.protocol.Segmentation;
import org.madrigal.wire.Header;

/** Whichever side gives up, both are done with the transfer a moment later. */
class EndingTest extends Bench {
    private Segmentation.Transfer transfer;

    @BeforeEach
    void startALongTransfer() {
        connect();
        transfer = near.send(request(1000), far.address, 1000, 2);
        clock.advanceMillis(4);
        assertThat(near.engine.isIdle()).isFalse();
        assertThat(far.engine.isIdle()).isFalse();
    }

    @AfterEach
    void bothSidesAreDone() {
        assertThat(clock.isIdle()).isTrue();
        assertThat(near.engine.isIdle()).isTrue();
        assertThat(far.engine.isIdle()).isTrue();
        assertThat(far.delivered).isEmpty();
    }

    @Test
    void aSegmentCannotBeSent() {
        near.failsToSend = packet -> packet.get(Header.RMPP_SEGMENT) >= 200;
        clock.advanceMillis(10);

        assertThat(near.outcomes).containsExactly("failed: the send queue broke");
        assertThat(far.abandoned).singleElement().asString().contains("the peer ended", "ABORT 127");
    }

    @Test
    void anAckCannotBeSent() {
        far.failsToSend = packet -> packet.get(Header.RMPP_TYPE) == Packets.ACK;
        clock.advanceMillis(10);

        assertThat(near.outcomes).singleElement().asString().contains("the peer ended", "ABORT 127");
        assertThat(far.abandoned).singleElement().asString().contains("the send queue broke");
    }

    @Test
    void theSenderCancels() {
        transfer.cancel();
        clock.advanceMillis(10);

        assertThat(near.outcomes).isEmpty();
        assertThat(far.abandoned).hasSize(1);
    }

    @Test
    void theSendersEngineCloses() {
        near.engine.close();
        clock.advanceMillis(10);

        assertThat(near.outcomes).containsExactly("failed: RMPP has stopped");
        assertThat(far.abandoned).hasSize(1);
    }

    @Test
    void theReceiversEngineCloses() {
        far.engine.close();
        clock.advanceMillis(10);

        assertThat(near.outcomes).singleElement().asString().contains("the peer ended");
        assertThat(far.abandoned).singleElement().asString().contains("RMPP has stopped");
    }
}
