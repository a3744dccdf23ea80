package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.core.internal.Rig.failureOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Completion;
import org.madrigal.api.MadClient;
import org.madrigal.api.QpType;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.driver.LocalAnswer;
import org.madrigal.core.internal.hosting.Grace;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.NodeInfo;

/** What the device makes of a MAD for its own port, and what the core then does. */
class LocalMadTest {
    private static final Mad TRAP_REPRESS = Mad.builder(MadClass.SMP, Method.TRAP_REPRESS, 2)
            .route(DirectedRoute.LOCAL)
            .build();

    private final Rig rig = new Rig(driver -> driver.offloads = Set.of());
    private final List<Mad> dispatched = new ArrayList<>();
    private final List<Completion> completions = new ArrayList<>();
    private final NodeInfo agents = NodeInfo.TYPE.zero().with(NodeInfo.NUM_PORTS, 1);
    private final NodeInfo devices = NodeInfo.TYPE.zero().with(NodeInfo.NUM_PORTS, 2);
    private Runnable stopSmi;

    @BeforeEach
    void deploySmiAndAnSma() {
        stopSmi = rig.deploy(rig.core.whiteboard().directedRouting(), new LocalOnlySmi());
        rig.deploy(() -> Routes.of(MadClass.DIRECTED_SMP).onGet(NodeInfo.TYPE, exchange -> {
            dispatched.add(exchange.request());
            exchange.reply(agents);
        }));
    }

    @Test
    void theDevicesReplyReturnsToTheSender() {
        rig.driver.device = received ->
                new LocalAnswer.Replied(received.mad().response().data(devices).build());

        assertThat(rig.send(Request.get(NodeInfo.TYPE))).isCompletedWithValue(devices);
        assertThat(dispatched).isEmpty();
        assertThat(rig.driver.sent).isEmpty();
    }

    @Test
    void successAloneGoesOnToTheAgent() {
        assertThat(rig.send(Request.get(NodeInfo.TYPE))).isCompletedWithValue(agents);
        assertThat(rig.driver.sent).isEmpty();
    }

    @Test
    void aFailureFailsTheSend() {
        rig.driver.device = received -> new LocalAnswer.Failed("firmware error 3");

        assertThat(failureOf(rig.send(Request.get(NodeInfo.TYPE))))
                .hasMessage("Get(NodeInfo) to route 0: firmware error 3");
        assertThat(dispatched).isEmpty();
    }

    @Test
    void aTrapRepressThatTheLocalSmaConsumesCompletesAndDispatchesNothing() {
        rig.driver.device = received -> LocalAnswer.CONSUMED;

        rig.port
                .register(QpType.SMI, completions::add)
                .post(List.of(new MadClient.Send(1, Request.of(TRAP_REPRESS).to(DirectedRoute.LOCAL))));
        rig.advanceMillis(10_000);

        assertThat(completions).map(Completion::outcome).containsExactly(Completion.Outcome.SENT);
        assertThat(rig.driver.offeredToDevice).map(Received::mad).containsExactly(TRAP_REPRESS);
        assertThat(dispatched).isEmpty();
        assertThat(rig.drops()).isEmpty();
    }

    @Test
    void aConsumedRequestEndsAtOnceInsteadOfTimingOut() {
        rig.driver.device = received -> LocalAnswer.CONSUMED;

        assertThat(failureOf(rig.send(Request.get(NodeInfo.TYPE)))).hasMessageEndingWith("made no response");
    }

    @Test
    void aReceivedRequestIsAnsweredConsumedOrPassedOnAsTheDeviceSays() {
        rig.driver.device = received -> new LocalAnswer.Replied(
                received.mad().response().data(Rig.text("device")).build());
        assertThat(rig.ask()).isEqualTo("device");

        rig.driver.device = received -> LocalAnswer.CONSUMED;
        assertThat(rig.ask()).isEqualTo("silence");

        rig.driver.device = received -> new LocalAnswer.Failed("no");
        assertThat(rig.ask()).isEqualTo("silence");
        rig.deploy(Rig.answering("agent"));
        assertThat(rig.ask()).isEqualTo("agent");
    }

    @Test
    void smpsWaitWhileTheSmiBundleIsUpdated() {
        stopSmi.run();
        var response = rig.send(Request.get(NodeInfo.TYPE));
        rig.advanceMillis(2000);

        rig.deploy(rig.core.whiteboard().directedRouting(), new LocalOnlySmi());

        assertThat(response).isCompletedWithValue(agents);
    }

    @Test
    void withTheSmiBundleGoneForGoodTheErrorNamesIt() {
        stopSmi.run();
        var response = rig.send(Request.get(NodeInfo.TYPE));

        rig.advanceMillis(Grace.DEFAULT_MILLIS);

        assertThat(failureOf(response)).hasMessageContaining("org.madrigal.smi is not running");
    }
}
