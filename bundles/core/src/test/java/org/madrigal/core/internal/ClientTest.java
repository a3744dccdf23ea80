package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.madrigal.core.internal.Rig.request;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Completion;
import org.madrigal.api.Completion.Outcome;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadClient.Send;
import org.madrigal.api.QpLimits;
import org.madrigal.api.QpType;
import org.madrigal.api.QueuePair;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.Outbound;
import org.madrigal.api.status.PortReport;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.smp.NodeInfo;

class ClientTest {
    private final Rig rig = new Rig(driver -> driver.limits = new QpLimits(4, 8, 2));
    private final List<Completion> completions = new ArrayList<>();
    private final List<Received> unmatched = new ArrayList<>();
    private final MadClient client = rig.port.register(QpType.GSI, completions::add);

    @Test
    void aChainStopsAtTheFirstRefusalAndTheRestCanBeReposted() {
        List<Send> chain = List.of(
                new Send(1, request()),
                new Send(2, request()),
                new Send(3, Request.get(NodeInfo.TYPE)),
                new Send(4, request()));

        MadClient.Posted posted = client.post(chain);

        assertThat(posted.count()).isEqualTo(2);
        assertThat(posted.refusal().orElseThrow()).hasMessageEndingWith("the client is registered for GSI");
        assertThat(client.post(chain.subList(3, 4))).isEqualTo(new MadClient.Posted(1, Optional.empty()));
        rig.time.runUntilIdle();
        rig.driver.sent.forEach(rig::answer);
        assertThat(endings()).containsExactly("1 ANSWERED", "2 ANSWERED", "4 ANSWERED");
    }

    @Test
    void everySendCompletesOnceWithItsOwnIdWhateverHappensToIt() {
        post(-1, request().within(Duration.ZERO));
        post(Long.MAX_VALUE, request());
        rig.answer(rig.driver.last());
        post(3, request().retries(0));
        rig.advanceMillis(1000);
        post(4, request());
        assertThat(client.cancel(4)).isTrue();
        rig.driver.onSend = send -> send.failed(new IOException("broken"));
        post(5, request());
        rig.driver.onSend = Outbound::sent;
        post(6, request());
        client.close();

        rig.advanceMillis(60_000);
        rig.driver.sent.forEach(rig::answer);

        assertThat(endings())
                .containsExactly(
                        "-1 SENT", Long.MAX_VALUE + " ANSWERED", "3 TIMED_OUT", "4 CANCELLED", "5 FAILED", "6 FLUSHED");
        assertThat(client.cancel(4)).isFalse();
    }

    @Test
    void anIdInUseIsRefusedUntilItsSendCompletes() {
        post(7, request());
        assertThat(client.post(List.of(new Send(7, request()))).count()).isZero();

        rig.answer(rig.driver.last());
        assertThat(client.post(List.of(new Send(7, request()))).count()).isEqualTo(1);
    }

    @Test
    void aClientReadsTheLimitsOfItsQueuePair() {
        assertThat(client.limits()).contains(new QpLimits(4, 8, 2));
    }

    @Test
    void aFullSendQueueDefersSendsInOrderAndOnlyOnItsOwnQueuePair() {
        rig.driver.onSend = send -> {};
        for (int id = 0; id < 10; id++) {
            post(id, request().modifier(id).within(Duration.ZERO));
        }
        assertThat(rig.report().queuePairs())
                .map(qp -> qp.posted() + "+" + qp.deferred())
                .containsExactly("0+0", "4+6");
        rig.send(Request.get(NodeInfo.TYPE).modifier(99));

        for (int i = 0; i < rig.driver.sent.size(); i++) {
            rig.driver.sent.get(i).sent();
            rig.time.runUntilIdle();
        }

        assertThat(rig.driver.mads()).map(Mad::modifier).containsExactly(0L, 1L, 2L, 3L, 99L, 4L, 5L, 6L, 7L, 8L, 9L);
        assertThat(rig.count("packets-deferred")).isEqualTo(6);
        assertThat(rig.drops()).isEmpty();
    }

    @Test
    void theBacklogIsBoundedForEachOwner() {
        rig.managed.configure(new PortSettings(1, 1, 1, 1, 1, 3, 0, 0));
        List<Send> flood =
                LongStream.range(0, 5).mapToObj(id -> new Send(id, request())).toList();

        MadClient.Posted posted = client.post(flood);

        assertThat(posted.count()).isEqualTo(3);
        assertThat(posted.refusal().orElseThrow()).hasMessageEndingWith("bundle test already has 3 sends outstanding");
        assertThat(rig.managed.view(rig.core.newOwner("other")).send(request())).isNotDone();
    }

    @Test
    void closingReturnsWhatIsPostedDeferredAndQueuedAndSendsNoMore() {
        rig.driver.onSend = send -> {};
        for (int id = 0; id < 40; id++) {
            post(id, request());
        }

        client.close();
        rig.time.runUntilIdle();
        rig.driver.sent.forEach(Outbound::sent);
        rig.advanceMillis(10_000);

        assertThat(completions).hasSize(40).allMatch(ending -> ending.outcome() == Outcome.FLUSHED);
        assertThat(rig.driver.sent).hasSize(4);
        assertThat(rig.report().queuePairs()).allMatch(qp -> qp.posted() == 0 && qp.deferred() == 0);
    }

    @Test
    void aNewTimeoutRestartsTheTimer() {
        post(1, request().retries(0));
        rig.advanceMillis(900);

        assertThat(client.reschedule(1, Duration.ofSeconds(5))).isTrue();
        rig.advanceMillis(4999);
        assertThat(completions).isEmpty();
        rig.advanceMillis(1);

        assertThat(endings()).containsExactly("1 TIMED_OUT");
    }

    @Test
    void anUntrackedRequestsResponseComesAsUnmatchedToItsOwnClientAlone() {
        List<Received> overheard = new ArrayList<>();
        rig.port.register(QpType.GSI, ending -> {}).receiveUnmatched(overheard::add);
        client.receiveUnmatched(unmatched::add);
        var tracked = rig.send(request());
        long sameLowerHalf = rig.driver.last().mad().transactionId();

        post(
                1,
                Request.of(Rig.get().with(Header.TRANSACTION_ID, sameLowerHalf))
                        .to(Rig.PEER)
                        .within(Duration.ZERO));
        rig.answer(rig.driver.last());

        assertThat(endings()).containsExactly("1 SENT");
        assertThat(unmatched)
                .map(response -> (int) response.mad().transactionId())
                .containsExactly((int) sameLowerHalf);
        assertThat(overheard).isEmpty();
        assertThat(tracked).isNotDone();
    }

    @Test
    void aCancelledBurstStaysOffTheWire() {
        rig.managed.configure(new PortSettings(1, 1, 1, 1, 1, 100, 0, 0));
        LongStream.range(0, 10).forEach(id -> post(id, request()));

        LongStream.range(0, 10).forEach(client::cancel);
        rig.time.runUntilIdle();

        assertThat(rig.driver.sent).hasSize(1);
        assertThat(endings()).hasSize(10).allMatch(ending -> ending.endsWith("CANCELLED"));
    }

    @Test
    void aRequestThatWaitsLongIsStillFoundAfterManyOthers() {
        post(0, request());
        var first = rig.driver.last();
        for (int id = 1; id <= 1000; id++) {
            post(id, request());
            rig.answer(rig.driver.last());
        }

        rig.answer(first);

        assertThat(endings()).hasSize(1001).allMatch(ending -> ending.endsWith("ANSWERED"));
        assertThat(endings()).last().isEqualTo("0 ANSWERED");
    }

    @Test
    void aLateResponseIsUnmatchedButThatToACancelledSendReachesNobody() {
        client.receiveUnmatched(unmatched::add);
        post(1, request().modifier(1).retries(0));
        post(2, request().modifier(2));
        client.cancel(2);
        rig.advanceMillis(30_000);

        rig.driver.sent.forEach(rig::answer);

        assertThat(unmatched).map(response -> response.mad().modifier()).containsExactly(1L);
        assertThat(rig.drops()).containsOnly(entry("cancelled-response", 1L));
    }

    @Test
    void aDriverThatCannotDeliverUnmatchedResponsesSaysSo() {
        var linux = new Rig(driver -> driver.offloads = Set.of(DriverQueuePair.Offload.RESPONSE_MATCHING));

        assertThatThrownBy(() -> linux.port.register(QpType.GSI, ending -> {}).receiveUnmatched(unmatched::add))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("dropped beneath the driver");
    }

    @Test
    void aResponseIsPostedWithItsOwnTransactionId() {
        Mad response = Rig.get().with(Header.TRANSACTION_ID, -2).response().build();

        post(1, Request.of(response).to(Rig.PEER));

        assertThat(rig.driver.mads()).containsExactly(response);
        assertThat(endings()).containsExactly("1 SENT");
    }

    @Test
    void eachQueuePairHasItsOwnReceiveList() {
        QueuePair further = open();
        for (int i = 0; i < 10; i++) {
            rig.driver.host.received(Received.of(Rig.get(), Rig.PEER, 1, 1));
        }
        rig.driver.host.received(Received.of(Rig.get(), Rig.PEER, further.number(), 1));

        assertThat(rig.report().queuePairs())
                .map(PortReport.QueueReport::received)
                .containsExactly(0, 8, 1);
        assertThat(rig.drops()).containsOnly(entry("receive-list-full", 2L));
    }

    @Test
    void closingAFurtherQueuePairFlushesItsSendsAlone() {
        QueuePair further = open();
        post(1, request().from(further));
        post(2, request());

        further.close();
        post(3, request().from(further));

        assertThat(endings()).containsExactly("1 FLUSHED", "3 FAILED");
        assertThat(rig.driver.closedQueuePairs).containsExactly(further.number());
    }

    @Test
    void aStoppedBundlesSendsEndWithItAndItsQueuePairsAfterTheGraceTime() {
        QueuePair further = open();
        post(1, request());

        rig.owner.close();
        rig.time.runUntilIdle();

        assertThat(endings()).containsExactly("1 CANCELLED");
        rig.time.advance(Duration.ofMillis(4999));
        assertThat(further.isOpen()).isTrue();
        rig.time.advance(Duration.ofMillis(1));
        assertThat(further.isOpen()).isFalse();
    }

    private QueuePair open() {
        var opened = rig.port.openQueuePair();
        rig.time.runUntilIdle();
        return opened.getNow(null);
    }

    private void post(long id, Request<?> request) {
        assertThat(client.post(List.of(new Send(id, request))).refusal()).isEmpty();
        rig.time.runUntilIdle();
    }

    private List<String> endings() {
        return completions.stream()
                .map(ending -> ending.id() + " " + ending.outcome())
                .toList();
    }
}
