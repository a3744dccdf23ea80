package org.madrigal.rmpp.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;

class LimitsTest extends Bench {
    private static final int MIB = 1 << 20;

    @Test
    void theLargestMessageArrivesAndOneByteMoreIsRefusedAtOnce() {
        connect();
        Mad largest = message(MadClass.of(0x06, 1), Method.SEND, 1, 64 * MIB);
        near.send(largest, far.address, 0, 0);
        clock.advanceMillis(60_000);
        assertThat(far.delivered.get(0).mad().data().equals(largest.data())).isTrue();

        Payload more = Payload.join(List.of(largest.data(), Payload.wrap(new byte[1])));
        near.send(largest.toBuilder().data(more).build(), far.address, 0, 0);

        assertThat(near.outcomes.get(1)).contains("67108865 bytes", "64 MiB", "maxMessageMiB");
    }

    @Test
    void aMessageThatAnnouncesTooMuchIsStoppedAtItsFirstSegment() {
        near.receive(segment(response(2), 1).with(Header.RMPP_PAYLOAD_LENGTH, 0xFFFF_FFFFL), far.address);

        assertThat(near.takeSent()).containsExactly("STOP 1");
        assertThat(near.abandoned).singleElement().asString().contains("maxMessageMiB");
    }

    @Test
    void aMessageThatAnnouncesNothingIsStoppedAtTheLimit() {
        budget.limitTo(new Limits(1, 10, 10));
        Mad message = request(MIB / SEGMENT + 2);
        near.receive(segment(message, 1).with(Header.RMPP_PAYLOAD_LENGTH, 0), far.address);
        for (int number = 2; number <= MIB / SEGMENT + 1; number++) {
            near.receive(segment(message, number), far.address);
        }

        assertThat(near.takeSent()).endsWith("STOP 1").containsOnlyOnce("STOP 1");
    }

    @Test
    void theNumberOfTransfersIsLimitedOverAllPorts() {
        budget.limitTo(new Limits(1, 2, 10));
        near.send(request(2), far.address, 0, 0);
        far.receive(segment(response(2), 1), near.address);

        far.send(request(2), near.address, 0, 0);
        near.receive(segment(response(2), 1), far.address);

        assertThat(far.outcomes).singleElement().asString().contains("maxTransfers");
        assertThat(near.takeSent()).containsExactly("DATA 1", "STOP 1");
    }

    @Test
    void memoryIsLimitedOverAllPorts() {
        budget.limitTo(new Limits(1, 10, 1));
        connect();

        near.send(message(VENDOR, Method.SEND, 1, MIB / 2), far.address, 0, 0);
        clock.advanceMillis(1000);

        assertThat(far.abandoned).singleElement().asString().contains("maxMemoryMiB");
        assertThat(near.outcomes).singleElement().asString().contains("STOP 1, out of resources");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1000})
    void aFloodOfFirstSegmentsLeavesOtherTransfersServed(int segmentsAnnounced) {
        budget.limitTo(new Limits(1, 200, 1));
        connect();
        Consumer<Mad> toNear = far.wire;
        far.wire = toNear.andThen(packet -> assertThat(budget.opening.used() + budget.finished.used())
                .isLessThanOrEqualTo(200 + 2 * EvictingSet.GUARANTEED));
        Mad first = segment(request(segmentsAnnounced), 1);
        int id = 1000;

        for (int millis = 0; millis < 100; millis++) {
            for (int i = 0; i < 50; i++, id++) {
                far.receive(first.with(Header.TRANSACTION_ID, id), Address.gsi(Lid.of(id)));
            }
            if (millis == 50) {
                near.send(request(500), far.address, 0, 0);
                far.send(request(500), near.address, 0, 0);
            }
            clock.advanceMillis(1);
        }

        assertThat(near.outcomes).containsExactly("acknowledged");
        assertThat(far.outcomes).containsExactly("acknowledged");
    }

    @Test
    void aFloodOnEveryPortOfAFullSubnetHoldsOneFirstSegmentEachPastTwiceTheLimit() {
        int ports = 47_824;
        Mad first = segment(request(2), 1);
        for (int lid = 3; lid < 3 + ports; lid++) {
            var port = new Side(lid, clock, budget);
            port.wire = packet -> {};
            for (int id = 0; id < 3; id++) {
                port.receive(first.with(Header.TRANSACTION_ID, id), far.address);
            }
        }
        assertThat(budget.opening.used()).isBetween(2L * Limits.TRANSFERS, 2L * Limits.TRANSFERS + ports);

        connect();
        near.send(request(500), far.address, 0, 0);
        clock.advanceMillis(100);
        assertThat(near.outcomes).containsExactly("acknowledged");
    }

    @Test
    void theDefaultNumberOfTransfersIsTakenAndOneMoreRefused() {
        near.wire = packet -> {};
        for (int id = 0; id <= Limits.TRANSFERS; id++) {
            near.send(message(VENDOR, Method.SEND, id, 1), far.address, 0, 0);
        }

        assertThat(near.outcomes).singleElement().asString().contains("16384 transfers", "maxTransfers");
    }

    @Test
    void unfinishedMessagesFillTheDefaultMemoryAndTheNextSegmentIsStopped() {
        near.wire = packet -> {};
        Mad model = segment(request(3), 2);
        var bytes = ByteBuffer.allocate(Mad.SIZE);
        int segments = 0;
        for (int id = 0; near.abandoned.isEmpty(); id++) {
            Mad first = segment(request(3), 1).with(Header.RMPP_PAYLOAD_LENGTH, 0);
            near.receive(first.with(Header.TRANSACTION_ID, id), far.address);
            for (int number = 2; number < 200_000 && near.abandoned.isEmpty(); number++, segments++) {
                model.toBuilder()
                        .set(Header.TRANSACTION_ID, id)
                        .set(Header.RMPP_SEGMENT, number)
                        .build()
                        .writeTo(bytes.clear());
                // A packet of its own, as a driver gives it.
                near.receive(Mad.read(bytes.flip()), far.address);
            }
        }
        assertThat(segments).isEqualTo(Limits.MEMORY_MIB * MIB / 320 + 1);
        assertThat(near.abandoned).singleElement().asString().contains("256 MiB", "maxMemoryMiB");

        connect();
        far.send(request(500), near.address, 0, 0);
        clock.advanceMillis(100);
        assertThat(far.outcomes).containsExactly("acknowledged");
    }

    @Test
    void aLimitThatMakesNoSenseIsNamed() {
        assertThatThrownBy(() -> new Limits(0, 1, 1)).hasMessageContaining("maxMessageMiB");
        assertThatThrownBy(() -> new Limits(1, -1, 1)).hasMessageContaining("maxTransfers");
        assertThatThrownBy(() -> new Limits(1, 1, 0)).hasMessageContaining("maxMemoryMiB");
    }
}
