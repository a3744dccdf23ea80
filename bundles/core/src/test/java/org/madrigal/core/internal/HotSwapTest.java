package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.core.internal.Rig.answering;
import static org.madrigal.core.internal.Rig.failureOf;
import static org.madrigal.core.internal.Rig.text;
import static org.osgi.framework.Constants.SERVICE_RANKING;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.MadException;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.status.AgentReport;
import org.madrigal.core.internal.hosting.Grace;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Status;

class HotSwapTest {
    private final Rig rig = new Rig();

    @Test
    void requestsWaitForTheSuccessorAndAreAnsweredOnceInOrder() {
        rig.deploy(answering("old")).run();
        for (int id = 1; id <= 3; id++) {
            rig.receive(Rig.get().with(Header.TRANSACTION_ID, id));
        }
        rig.advanceMillis(Grace.DEFAULT_MILLIS - 1);
        assertThat(rig.driver.sent).isEmpty();

        rig.deploy(answering("new"));
        rig.advanceMillis(60_000);

        assertThat(rig.driver.mads())
                .map(reply -> reply.transactionId() + " " + Rig.textOf(reply))
                .containsExactly("1 new", "2 new", "3 new");
        assertThat(rig.count("requests-held")).isEqualTo(3);
    }

    @Test
    void withNoSuccessorTheClassAnswers000cOnceTheGraceIsOver() {
        rig.deploy(answering("old")).run();
        assertThat(rig.ask()).isEqualTo("silence");

        rig.advanceMillis(Grace.DEFAULT_MILLIS);

        assertThat(rig.driver.mads()).map(Mad::status).containsExactly(Status.UNSUPPORTED_ATTRIBUTE);
        assertThat(rig.ask()).isEqualTo("0x000c");
    }

    @Test
    void anAgentThatAwaitsNoSuccessorLeaves000cAtOnce() {
        rig.deploy(answering("old"), Serves.AWAIT_SUCCESSOR, false).run();

        assertThat(rig.ask()).isEqualTo("0x000c");
        assertThat(rig.driver.mads()).hasSize(1);
    }

    @Test
    void anAgentThatAwaitsNoSuccessorStillHandsOverToOneThatIsThere() {
        rig.deploy(new Counting("old"), Serves.NAME, "counter", Serves.AWAIT_SUCCESSOR, false);
        assertThat(rig.ask()).isEqualTo("old 1");

        rig.deploy(new Counting("new"), Serves.NAME, "counter", SERVICE_RANKING, 1);

        assertThat(rig.ask()).isEqualTo("new 2");
    }

    @Test
    void pastTheWaitingRoomsLimitRequestsAreToldBusy() {
        rig.deploy(answering("old")).run();
        IntStream.range(0, 4096).forEach(i -> rig.receive(Rig.get()));

        assertThat(rig.ask()).isEqualTo("0x0001");
        rig.deploy(answering("new"));
        assertThat(rig.driver.mads()).filteredOn(reply -> reply.status().isOk()).hasSize(4096);
    }

    @Test
    void stateGoesToTheSuccessorAcrossAnUpdate() {
        Runnable old = rig.deploy(new Counting("old"), Serves.NAME, "counter");
        assertThat(rig.ask()).isEqualTo("old 1");

        old.run();
        rig.deploy(new Counting("stranger"), Serves.NAME, "other", SERVICE_RANKING, -1);
        assertThat(rig.ask()).isEqualTo("stranger 1");
        rig.deploy(new Counting("new"), Serves.NAME, "counter");

        assertThat(rig.ask()).isEqualTo("new 2");
    }

    @Test
    void stateFollowsTheRankingUpAndBackDown() {
        rig.deploy(new Counting("low"), Serves.NAME, "counter");
        assertThat(rig.ask()).isEqualTo("low 1");

        Runnable high = rig.deploy(new Counting("high"), Serves.NAME, "counter", SERVICE_RANKING, 1);
        assertThat(rig.ask()).isEqualTo("high 2");
        assertThat(rig.core.agents())
                .map(AgentReport::state)
                .containsExactly(AgentReport.State.SERVING, AgentReport.State.STANDBY);

        high.run();
        assertThat(rig.ask()).isEqualTo("low 3");
    }

    @Test
    void stateThatNobodyCollectedIsForgotten() {
        Runnable old = rig.deploy(new Counting("old"), Serves.NAME, "counter");
        rig.ask();
        old.run();

        rig.advanceMillis(120_000);
        rig.deploy(new Counting("new"), Serves.NAME, "counter");

        assertThat(rig.ask()).isEqualTo("new 1");
    }

    @Test
    void aWithdrawnAgentsOwnRequestsAreCancelledButItsLateReplyIsSent() {
        List<Exchange> kept = new ArrayList<>();
        Runnable agent = rig.deploy(Rig.serving(kept::add));
        rig.ask();
        var own = kept.get(0).port().send(Rig.request());
        rig.time.runUntilIdle();

        agent.run();
        kept.get(0).reply(text("late"));
        rig.time.runUntilIdle();

        assertThat(failureOf(own).reason()).isEqualTo(MadException.Reason.CANCELLED);
        assertThat(Rig.textOf(rig.driver.last().mad())).isEqualTo("late");
    }

    @Test
    void aVersionThatCannotTakeTheStateIsBrokenAndTheOldOneServesOnWithIt() {
        rig.deploy(new Counting("good"), Serves.NAME, "counter");
        rig.ask();

        rig.deploy(Counting.failingToTakeOver("bad", Rig.ATTRIBUTE), Serves.NAME, "counter", SERVICE_RANKING, 1);

        assertThat(rig.ask()).isEqualTo("good 2");
        assertThat(rig.core.agents().get(0).state()).isEqualTo(AgentReport.State.BROKEN);
        assertThat(rig.core.agents().get(0).problem().orElseThrow()).contains("takeOver()", "unknown format");
    }

    @Test
    void theStateOutlastsABrokenUpdateUntilItIsMended() {
        Runnable old = rig.deploy(new Counting("old"), Serves.NAME, "counter");
        rig.ask();
        old.run();
        Runnable broken = rig.deploy(Counting.failingToTakeOver("bad", Rig.ATTRIBUTE), Serves.NAME, "counter");
        rig.advanceMillis(3_600_000);

        broken.run();
        rig.deploy(new Counting("mended"), Serves.NAME, "counter");

        assertThat(rig.ask()).isEqualTo("mended 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"counter", ""})
    void overridingThePortFilterInItsSettingsKeepsTheState(String name) {
        Runnable unconfigured = rig.deploy(new Counting("a"), Serves.NAME, name, "component.name", "c");
        rig.ask();
        unconfigured.run();

        rig.deploy(
                new Counting("a"),
                Serves.NAME,
                name,
                "component.name",
                "c",
                "service.pid",
                "c",
                Serves.PORTS,
                "(port.driver=fake)");

        assertThat(rig.ask()).isEqualTo("a 2");
    }

    @Test
    void theInstancesOfAFactoryComponentShareNoState() {
        Runnable first =
                rig.deploy(new Counting("x"), "component.name", "c", "service.factoryPid", "c", "service.pid", "c~x");
        rig.ask();
        first.run();

        rig.deploy(new Counting("y"), "component.name", "c", "service.factoryPid", "c", "service.pid", "c~y");

        assertThat(rig.ask()).isEqualTo("y 1");
    }
}
