package org.madrigal.rmpp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;

/** Two sides on one clock and one budget, not yet connected. Whatever a test did, nothing may be left an hour later. */
class Bench {
    static final MadClass VENDOR = MadClass.vendor(0x32, 0x001405);
    static final int SEGMENT = VENDOR.dataLength();

    final Clock clock = new Clock();
    final Budget budget = new Budget(Limits.DEFAULT);
    final Side near = new Side(1, clock, budget);
    final Side far = new Side(2, clock, budget);

    @AfterEach
    void nothingIsLeft() {
        clock.advance(Duration.ofHours(1));
        assertThat(clock.isIdle()).isTrue();
        assertThat(List.of(budget.transfers, budget.memory, budget.opening, budget.finished))
                .extracting(Budget.Pool::used)
                .containsOnly(0L);
    }

    /** Packets take a millisecond each way. */
    void connect() {
        near.wire = packet -> clock.schedule(1_000_000, () -> far.receive(packet.toPacket(), near.address));
        far.wire = packet -> clock.schedule(1_000_000, () -> near.receive(packet.toPacket(), far.address));
    }

    static Mad message(MadClass madClass, Method method, long id, int length) {
        byte[] data = new byte[length];
        new Random(length).nextBytes(data);
        return Mad.builder(madClass, method, 0x10)
                .set(Header.TRANSACTION_ID, id)
                .rmpp(true)
                .data(Payload.wrap(data))
                .build();
    }

    static Mad request(int segments) {
        return message(VENDOR, Method.SET, 7, segments * SEGMENT);
    }

    static Mad response(int segments) {
        return message(VENDOR, Method.GET_RESP, 7, segments * SEGMENT);
    }

    static Mad segment(Mad message, int number) {
        return Packets.segment(message, number, Packets.segmentCount(message));
    }

    static List<String> data(int from, int to) {
        return IntStream.rangeClosed(from, to)
                .mapToObj(number -> "DATA " + number)
                .toList();
    }
}
