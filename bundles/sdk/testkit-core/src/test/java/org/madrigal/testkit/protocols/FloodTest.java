package org.madrigal.testkit.protocols;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadPort;
import org.madrigal.api.QpType;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.hardware.Faults;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Payload;

/** One host floods another, across the embedded fabric and with the default limits. */
class FloodTest {
    private static final String FLOODER = "host-00003";

    @AutoClose
    final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4&delay=100us", new Mirror());

    final Lid victim = fabric.lid("host-00002");
    final MadPort flooder = fabric.port(FLOODER);
    final MadClient client = flooder.register(QpType.GSI, ending -> {});
    final Mad unclaimed = Mirror.get().mad().with(Header.ATTRIBUTE_ID, 0x77);
    long sent;

    @Test
    void aTransferGoesThroughAFloodOfUnclaimedRequests() {
        Payload data = Mirror.noise(200_000);
        CompletableFuture<Received> transfer =
                fabric.port().send(Mirror.set(data).to(victim).retries(0));

        while (!transfer.isDone()) {
            send(unclaimed, 400);
            fabric.advance(Duration.ofNanos(100_000));
        }

        assertThat(transfer.join().mad().data()).isEqualTo(data);
        assertThat(fabric.drops().get("unclaimed-request")).isGreaterThan(10_000);
    }

    @Test
    void aFullFabricDropsAndThenCarriesOn() {
        fabric.control().inject(fabric.control().find(FLOODER), Faults.NONE.withDelay(Duration.ofSeconds(1)));
        for (int burst = 0; burst < 1024; burst++) {
            send(unclaimed.with(Header.METHOD, 0x03), 256);
            fabric.settle();
        }
        assertThat(fabric.drops()).isEmpty();

        send(unclaimed, 1);
        fabric.settle();
        assertThat(fabric.drops()).containsEntry("fabric-full", 1L);

        fabric.advance(Duration.ofSeconds(2));
        assertThat(fabric.call(Mirror.get().to(victim)).mad().status().isOk()).isTrue();
    }

    private void send(Mad mad, int times) {
        Request<Received> request = Request.of(mad).to(victim).within(Duration.ZERO);
        for (int i = 0; i < times; i++) {
            assertThat(client.post(List.of(new MadClient.Send(++sent, request))).refusal())
                    .isEmpty();
        }
    }
}
