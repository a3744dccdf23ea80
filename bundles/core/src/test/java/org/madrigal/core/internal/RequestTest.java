package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.madrigal.core.internal.Rig.failureOf;
import static org.madrigal.core.internal.Rig.request;

import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadException.Reason;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.driver.DriverQueuePair.Offload;
import org.madrigal.api.status.Traffic;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.wire.Address;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.NodeInfo;

class RequestTest {
    private final Rig rig = new Rig();

    @Test
    void aTypedRequestGivesItsAttribute() {
        var response = rig.send(Request.get(NodeInfo.TYPE).to(Lid.of(49151)));
        NodeInfo info = NodeInfo.TYPE.zero().with(NodeInfo.NUM_PORTS, 200);

        rig.receive(rig.driver.last().mad().response().data(info).build());

        assertThat(rig.driver.last().destination()).isEqualTo(Address.smi(Lid.of(49151)));
        assertThat(response).isCompletedWithValue(info);
    }

    @Test
    void aBadStatusNamesTheAttributeAndTheDestination() {
        var response = rig.send(Request.get(NodeInfo.TYPE).to(DirectedRoute.of(1, 200)));

        rig.answer(rig.driver.last(), Status.UNSUPPORTED_ATTRIBUTE);

        assertThat(failureOf(response).reason()).isEqualTo(Reason.STATUS);
        assertThat(failureOf(response))
                .hasMessage("Get(NodeInfo) to route 0,1,200: status 0x000c (unsupported method and attribute)");
    }

    @Test
    void retriesRepeatTheSameBytesAndThenTheRequestTimesOut() {
        var response = rig.send(Request.get(NodeInfo.TYPE)
                .to(Lid.of(7))
                .within(Duration.ofMillis(100))
                .retries(2));

        rig.advanceMillis(299);
        assertThat(response).isNotDone();
        rig.advanceMillis(1);

        assertThat(rig.driver.mads()).hasSize(3).containsOnly(rig.driver.last().mad());
        assertThat(failureOf(response)).hasMessage("Get(NodeInfo) to LID 7: no answer to 3 tries of 100 ms");
        assertThat(rig.count("retries")).isEqualTo(2);
        assertThat(rig.count("sends-timed-out")).isEqualTo(1);
    }

    @Test
    void theTimerStartsWhenTheSendCompletes() {
        rig.driver.onSend = send -> {};
        var response = rig.send(request().retries(0));

        rig.advanceMillis(5000);
        rig.driver.last().sent();
        rig.advanceMillis(999);
        assertThat(response).isNotDone();

        rig.advanceMillis(1);
        assertThat(failureOf(response).reason()).isEqualTo(Reason.TIMED_OUT);
    }

    @Test
    void aResponseMayOvertakeTheSendCompletion() {
        rig.driver.onSend = send -> {};
        var response = rig.send(request());

        rig.answer(rig.driver.last());
        assertThat(response).isCompleted();

        rig.driver.last().sent();
        rig.advanceMillis(10_000);
        assertThat(rig.driver.sent).hasSize(1);
    }

    @Test
    void aDuplicateResponseAndOneOfAnotherClassAreDropped() {
        var response = rig.send(request());
        Mad answer = rig.driver.last().mad().response().build();

        rig.receive(answer.with(Header.CLASS, 0x34));
        assertThat(response).isNotDone();
        rig.receive(answer);
        rig.receive(answer);

        assertThat(response).isCompleted();
        assertThat(rig.drops()).containsOnly(entry("unmatched-response", 2L));
    }

    @Test
    void aResponseMatchesThoughLinuxOverwroteTheUpperHalfOfItsId() {
        var linux = new Rig(driver -> driver.offloads = Set.of(Offload.RESPONSE_MATCHING));
        var response = linux.send(request());
        Mad answer = linux.driver.last().mad().response().build();

        linux.receive(answer.with(Header.TRANSACTION_ID, answer.transactionId() | 0xFFFF_FFFF_0000_0000L));

        assertThat(response).isCompleted();
    }

    @Test
    void whereTheDriverTimesRequestsTheCoreKeepsALaterDeadline() {
        var linux = new Rig(driver -> driver.offloads = Set.of(Offload.RESPONSE_MATCHING));
        var response = linux.send(request().retries(1));
        assertThat(linux.driver.last().responseTimeout()).isEqualTo(Duration.ofSeconds(1));

        linux.advanceMillis(1500);
        assertThat(linux.driver.sent).hasSize(1);
        linux.driver.host.unanswered(linux.driver.last().mad());
        linux.advanceMillis(1999);
        assertThat(linux.driver.sent).hasSize(2);
        assertThat(response).isNotDone();

        linux.advanceMillis(1);
        assertThat(failureOf(response).reason()).isEqualTo(Reason.TIMED_OUT);
    }

    @Test
    void aLongTimeoutThatTheDriverReportsAnEighthLateCostsOnlyOneTry() {
        var linux = new Rig(driver -> driver.offloads = Set.of(Offload.RESPONSE_MATCHING));
        var response = linux.send(request().within(Duration.ofSeconds(16)).retries(1));

        linux.advanceMillis(18_000);
        linux.driver.host.unanswered(linux.driver.sent.get(0).mad());
        linux.advanceMillis(1);

        assertThat(linux.driver.sent).hasSize(2);
        assertThat(response).isNotDone();
    }

    @Test
    void busyIsAskedAgainAfterLongerAndLongerWaits() {
        var response = rig.send(request());

        for (int wait : new int[] {10, 20, 40}) {
            int before = rig.driver.sent.size();
            rig.answer(rig.driver.last(), Status.BUSY);
            rig.advanceMillis(wait - 1);
            assertThat(rig.driver.sent).hasSize(before);
            rig.advanceMillis(1);
            assertThat(rig.driver.sent).hasSize(before + 1);
        }
        rig.answer(rig.driver.sent.get(0), Status.BUSY);
        rig.answer(rig.driver.last());

        assertThat(response.join().mad().status()).isEqualTo(Status.OK);
        assertThat(rig.count("busy-retries")).isEqualTo(3);
    }

    @Test
    void aPeerThatStaysBusyIsGivenUpOn() {
        rig.driver.onSend = send -> {
            send.sent();
            rig.driver.host.received(
                    Received.of(send.mad().response().status(Status.BUSY).build(), Rig.PEER, 1, 1));
        };
        var response = rig.send(request());
        var impatient = rig.send(request().seeingBusy());
        assertThat(impatient.getNow(null).mad().status()).isEqualTo(Status.BUSY);

        rig.advanceMillis(3000);

        assertThat(response.getNow(null).mad().status()).isEqualTo(Status.BUSY);
        assertThat(rig.count("busy-retries")).isEqualTo(PortSettings.BUSY_RETRIES);
    }

    @Test
    void cancellingTheFutureStopsTheRetries() {
        rig.send(request()).cancel(true);
        rig.advanceMillis(10_000);

        assertThat(rig.driver.sent).hasSize(1);
        assertThat(rig.count("sends-cancelled")).isEqualTo(1);
    }

    @Test
    void aStoppedBundlesRequestsAreCancelledAndOthersAreNot() {
        var mine = rig.send(request());
        var theirs = rig.managed.view(rig.core.newOwner("other")).send(request());

        rig.owner.close();
        rig.time.runUntilIdle();

        assertThat(failureOf(mine).reason()).isEqualTo(Reason.CANCELLED);
        assertThat(failureOf(rig.send(request()))).hasMessageEndingWith("bundle test has stopped");
        assertThat(theirs).isNotDone();
    }

    @Test
    void aDriversFailureReachesTheCallerHoweverItIsReported() {
        rig.driver.onSend = send -> send.failed(new IOException("no route to host"));
        assertThat(failureOf(rig.send(request()))).hasMessageEndingWith("to LID 12: no route to host");

        rig.driver.onSend = send -> {
            throw new IllegalStateException("bug");
        };
        assertThat(failureOf(rig.send(request()))).hasMessageContaining("the driver failed");
        assertThat(rig.report().queuePairs()).allMatch(qp -> qp.posted() == 0);
    }

    @Test
    void whatCannotBeSentIsRefusedAtOnce() {
        assertThat(failureOf(rig.port.send(Request.of(Rig.get())))).hasMessageEndingWith("it has no destination");
        assertThat(failureOf(rig.port.send(request().to(Lid.UNASSIGNED)))).hasMessageContaining("subnet manager");
        assertThat(failureOf(rig.port.send(request().to(Address.smi(Lid.of(3))))))
                .hasMessageEndingWith("QP0 takes only SMPs");
        assertThat(failureOf(rig.port.send(request().within(Duration.ZERO))).reason())
                .isEqualTo(Reason.REFUSED);
    }

    @Test
    void latencyIsKeptByClass() {
        rig.send(request());
        rig.advanceMillis(40);
        rig.answer(rig.driver.last());

        Traffic.Latency latency = rig.report().traffic().latencies().get(Rig.VENDOR);
        assertThat(latency.count()).isEqualTo(1);
        assertThat(latency.percentile(50).toMillis()).isEqualTo(40);
    }
}
