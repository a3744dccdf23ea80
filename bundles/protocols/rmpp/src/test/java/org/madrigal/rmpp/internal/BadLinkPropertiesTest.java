package org.madrigal.rmpp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.madrigal.api.Received;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

class BadLinkPropertiesTest {
    @Property(tries = 60, seed = "3")
    void bothHalvesOfAnExchangeSurviveTenPercentLossDuplicationAndReordering(
            @ForAll("classes") MadClass madClass,
            @ForAll("lengths") int asked,
            @ForAll("lengths") int answered,
            @ForAll long seed) {
        Mad request = Bench.message(madClass, Method.GET_MULTI, 7, asked);
        Mad response = Bench.message(madClass, Method.GET_MULTI.response(), 7, answered);

        Bench bench = exchange(request, response, 0.1, 10, seed);

        assertThat(bench.far.delivered).extracting(Received::mad).containsExactly(request);
        assertThat(bench.near.delivered).extracting(Received::mad).containsExactly(response);
        assertThat(bench.near.outcomes).containsExactly("acknowledged");
        assertThat(bench.far.outcomes).containsExactly("acknowledged");
    }

    @Property(tries = 200, seed = "3")
    void onAHopelessLinkATransferIsIntactOrFailsWithACause(@ForAll("classes") MadClass madClass, @ForAll long seed) {
        Mad request = Bench.message(madClass, Method.SET, 7, new Random(seed).nextInt(30_000));

        Bench bench = exchange(request, null, 0.5, 1, seed);

        assertThat(bench.near.outcomes)
                .singleElement()
                .asString()
                .matches("acknowledged|timed out: no RMPP ACK .+|failed: .+");
        assertThat(bench.far.delivered)
                .hasSizeBetween(bench.near.outcomes.contains("acknowledged") ? 1 : 0, 1)
                .allMatch(message -> message.mad().equals(request));
    }

    @Property(tries = 200, seed = "3")
    void garbledHeadersNeverThrowOrLeak(@ForAll long seed) {
        var bench = new Bench();
        var random = new Random(seed);
        bench.connect();
        for (Side side : List.of(bench.near, bench.far)) {
            Consumer<Mad> wire = side.wire;
            side.wire = packet -> {
                var bytes = ByteBuffer.allocate(Mad.SIZE);
                packet.writeTo(bytes);
                if (random.nextInt(10) == 0) {
                    bytes.put(24 + random.nextInt(12), (byte)
                            (random.nextBoolean() ? random.nextInt(8) : random.nextInt()));
                }
                Mad garbled = Mad.read(bytes.flip());
                if (garbled.isRmpp()) {
                    wire.accept(garbled);
                }
            };
        }

        bench.near.send(Bench.request(1 + random.nextInt(20)), bench.far.address, 100, 2);

        bench.nothingIsLeft();
        assertThat(bench.near.outcomes).hasSize(1);
    }

    @Provide
    Arbitrary<MadClass> classes() {
        return Arbitraries.of(
                MadClass.SA, Bench.VENDOR, MadClass.of(0x06, 1), MadClass.of(0x10, 1), MadClass.of(0x12, 1));
    }

    @Provide
    Arbitrary<Integer> lengths() {
        return Arbitraries.oneOf(
                Arbitraries.of(0, 1, 192, 200, 216, 217, 65 * 200, 65 * 216 + 1),
                Arbitraries.integers().between(0, 50_000),
                Arbitraries.integers().between(0, 4 << 20));
    }

    private static Bench exchange(Mad request, Mad response, double trouble, int retries, long seed) {
        var bench = new Bench();
        var random = new SplittableRandom(seed);
        bench.near.wire = badWire(bench.clock, bench.near, bench.far, trouble, random);
        bench.far.wire = badWire(bench.clock, bench.far, bench.near, trouble, random);
        if (response != null) {
            bench.far.agent = asked -> bench.far.send(response, asked.source(), 0, retries);
        }
        bench.near.send(request, bench.far.address, 500, retries);
        bench.nothingIsLeft();
        return bench;
    }

    private static Consumer<Mad> badWire(Clock clock, Side from, Side to, double trouble, SplittableRandom random) {
        return packet -> {
            for (int copies = random.nextDouble() < trouble ? 2 : 1; copies > 0; copies--) {
                long delay = 100_000 + (random.nextDouble() < trouble ? random.nextLong(5_000_000) : 0);
                if (random.nextDouble() >= trouble) {
                    clock.schedule(delay, () -> to.receive(packet.toPacket(), from.address));
                }
            }
        };
    }
}
