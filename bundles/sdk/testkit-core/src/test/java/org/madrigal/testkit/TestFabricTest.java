package org.madrigal.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadException;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.status.AgentReport;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Status;

class TestFabricTest {
    @AutoClose
    final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4");

    @Test
    void aDeployedAgentAnswersOnEveryNode() {
        fabric.deploy(new Echo());

        assertThat(fabric.control().nodes().values())
                .hasSize(36)
                .allSatisfy(node -> assertThat(Echo.name(fabric.call(Echo.ping(fabric.lid(node)))))
                        .isEqualTo(node));
    }

    @Test
    void anAgentIsPublishedWithItsAnnotationAndAnyOverrides() {
        fabric.deploy(new Echo(), Map.of(Serves.PORTS, "(node.type=switch)", "service.ranking", 7));

        AgentReport agent = fabric.platform().agents().get(0);
        assertThat(List.of(agent.name(), agent.nonBlocking(), agent.ranking())).isEqualTo(List.of("echo", true, 7));
        assertThat(status("leaf-01-01")).isEqualTo(Status.OK);
        assertThat(status("host-00002")).isEqualTo(Status.UNSUPPORTED_ATTRIBUTE);
    }

    @Test
    void aWithdrawnAgentNoLongerAnswers() {
        fabric.deploy(new Echo()).close();
        fabric.advance(Duration.ofMinutes(1));

        assertThat(status("host-00002")).isEqualTo(Status.UNSUPPORTED_ATTRIBUTE);
    }

    @Test
    void anyNodeCanSend() {
        var echo = new Echo();
        fabric.deploy(echo);

        fabric.await(fabric.port("core-002").send(Echo.ping(fabric.lid("host-00009"))));

        assertThat(echo.heard.get(0).source().lid()).isEqualTo(fabric.lid("core-002"));
    }

    @Test
    void aTimeoutIsThrownAsItIsAndMovesTheClockByItsLength() {
        assertThatThrownBy(() -> fabric.call(Echo.ping(Lid.of(999)).within(Duration.ofMinutes(5))))
                .isInstanceOf(MadException.class);
        assertThat(fabric.elapsed()).isEqualTo(Duration.ofMinutes(5));
    }

    @Test
    void waitingForWhatNeverHappensFailsTheTest() {
        assertThatThrownBy(() -> fabric.await(new CompletableFuture<>())).isInstanceOf(AssertionError.class);
    }

    @Test
    void aTimerOrSnooperThatThrowsFailsTheTest() {
        var fault = new IllegalStateException("planted");
        fabric.after(Duration.ofSeconds(1), () -> {
            throw fault;
        });
        assertThatThrownBy(() -> fabric.advance(Duration.ofSeconds(1))).cause().isSameAs(fault);

        fabric.deploy((Snooper) packet -> {
            throw fault;
        });
        assertThatThrownBy(() -> status("host-00002"))
                .isInstanceOf(AssertionError.class)
                .cause()
                .isSameAs(fault);
    }

    @Test
    void anObjectWithNoRoleIsRefused() {
        assertThatThrownBy(() -> fabric.deploy("text")).hasMessageContaining("java.lang.String is no agent");
    }

    private Status status(String node) {
        return fabric.call(Echo.ping(fabric.lid(node))).mad().status();
    }
}
