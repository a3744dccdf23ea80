package org.madrigal.testkit.protocols;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.MadException;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.hardware.Faults;
import org.madrigal.rmpp.internal.Rmpp;
import org.madrigal.testkit.Deployment;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;
import org.osgi.framework.Constants;

/** Transfers through the core, between two nodes of the embedded fabric. */
class RmppTest {
    @AutoClose
    private final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4&delay=200us&seed=1", new Mirror());

    private final Lid host = fabric.lid("host-00007");

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 216, 217, 30_000, 3 << 20})
    void aMessageAndItsAnswerSurviveTenPercentLossDuplicationAndReordering(int length) {
        fabric.control()
                .inject(fabric.control().faults().withLoss(10).withDuplicate(10).withReorder(10));
        Payload data = Mirror.noise(length);

        Received response = fabric.call(Mirror.set(data).to(host));

        assertThat(response.mad().data()).isEqualTo(data);
    }

    @Test
    void aLongResponseOutlastsTheRequestsTimeoutWhileItGrows() {
        Payload table = Mirror.noise(1 << 20);
        MadAgent sa = () -> Routes.of(MadClass.SA).on(Method.GET_TABLE, exchange -> exchange.reply(table));
        fabric.deploy(sa);
        fabric.control().inject(Faults.NONE.withDelay(Duration.ofMillis(100)));
        Mad getTable = Mad.builder(MadClass.SA, Method.GET_TABLE, 0x11).build();

        Received response = fabric.call(Request.of(getTable).to(host).retries(0));

        assertThat(response.mad().data()).isEqualTo(table);
        assertThat(fabric.elapsed()).isGreaterThan(Duration.ofSeconds(15));
    }

    @Test
    void manyTransfersAtOnceShareTheSendQueue() {
        Payload data = Mirror.noise(30_000);

        List<CompletableFuture<Received>> responses = IntStream.range(0, 500)
                .mapToObj(i -> fabric.port()
                        .send(Mirror.set(data)
                                .to(fabric.lid("host-0000" + (1 + i % 9)))
                                .retries(0)))
                .toList();

        assertThat(responses)
                .allMatch(response -> fabric.await(response).mad().data().equals(data));
    }

    @Test
    void aPortCanSendToItself() {
        Payload data = Mirror.noise(30_000);
        Lid own = fabric.port().local().orElseThrow().lid();

        assertThat(fabric.call(Mirror.set(data).to(own)).mad().data()).isEqualTo(data);
    }

    @Test
    void aCablePulledInMidTransferTimesTheRequestOut() {
        CompletableFuture<Received> response =
                fabric.port().send(Mirror.set(Mirror.noise(1 << 20)).to(host));
        fabric.advance(Duration.ofMillis(5));

        fabric.control().plug(fabric.control().find("host-00007"), 1, false);

        assertThatThrownBy(() -> fabric.await(response))
                .isInstanceOfSatisfying(
                        MadException.class,
                        failure -> assertThat(failure.reason()).isEqualTo(MadException.Reason.TIMED_OUT))
                .hasMessageContaining("no RMPP ACK for segment");
    }

    @Test
    void aSetThatNoAgentClaimsGetsItsStatusAfterOneSegment() {
        Mad unclaimed = Mirror.set(Mirror.noise(1000)).mad().with(Header.ATTRIBUTE_ID, 0x99);

        assertThat(fabric.call(Request.of(unclaimed).to(host)).mad().status()).isEqualTo(Status.UNSUPPORTED_ATTRIBUTE);
        assertThat(fabric.drops()).containsEntry("rmpp-unwanted", 1L);
    }

    @Test
    void replacingRmppAtAnyMomentOfATransferLosesNeitherItNorTheNext() {
        Payload data = Mirror.noise(30_000);
        Request<Received> once = Mirror.set(data).to(host).retries(0);
        for (int moment = 1; moment <= 50; moment++) {
            CompletableFuture<Received> underWay = fabric.port().send(once);
            fabric.advance(Duration.ofNanos(moment * 100_000L));

            fabric.deploy(new Rmpp(), Map.of(Constants.SERVICE_RANKING, moment));

            assertThat(fabric.call(once).mad().data()).isEqualTo(data);
            assertThat(fabric.await(underWay).mad().data()).isEqualTo(data);
        }
        assertThat(fabric.drops()).doesNotContainKey("send-failed");
    }

    @Test
    void aSlowTransferFinishesOnTheVersionThatBeganItAndHoldsUpNoOther() {
        fabric.control().inject(Faults.NONE.withDelay(Duration.ofMillis(100)));
        Payload data = Mirror.noise(1 << 20);
        Deployment old = fabric.deploy(new Rmpp(), Map.of(Constants.SERVICE_RANKING, 1));
        CompletableFuture<Received> slow =
                fabric.port().send(Mirror.set(data).to(host).retries(0));
        fabric.advance(Duration.ofMillis(500));

        old.close();
        Received next = fabric.call(Mirror.set(Mirror.noise(10)).to(host).retries(0));

        assertThat(next.mad().data()).isEqualTo(Mirror.noise(10));
        assertThat(slow).isNotDone();
        assertThat(fabric.await(slow).mad().data()).isEqualTo(data);
        assertThat(fabric.elapsed()).isGreaterThan(Duration.ofSeconds(15));
    }
}
