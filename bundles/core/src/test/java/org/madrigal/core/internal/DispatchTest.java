package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.madrigal.core.internal.Rig.ATTRIBUTE;
import static org.madrigal.core.internal.Rig.VENDOR;
import static org.madrigal.core.internal.Rig.answering;
import static org.madrigal.core.internal.Rig.serving;
import static org.madrigal.core.internal.Rig.text;
import static org.osgi.framework.Constants.SERVICE_RANKING;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.api.PortEvent;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.status.AgentReport;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.NodeInfo;

class DispatchTest {
    private final Rig rig = new Rig();

    @ParameterizedTest
    @CsvSource({"CLASS,0x34", "CLASS_VERSION,2", "OUI,0x654321", "METHOD,2", "ATTRIBUTE_ID,0x11"})
    void aRequestThatDiffersFromTheClaimIsEchoedWithStatus000c(Header field, long value) {
        rig.deploy(answering("hello"));
        Mad request = Rig.get().toBuilder().set(field, value).data(text("echo")).build();

        rig.receive(request);

        assertThat(rig.driver.mads())
                .containsExactly(request.with(Header.METHOD, 0x81).with(Header.STATUS, 0x000C));
        assertThat(rig.ask()).isEqualTo("hello");
    }

    @Test
    void anUnclaimedDirectedSmpIsAnsweredWithTheDirectionBit() {
        rig.receive(Request.get(NodeInfo.TYPE).mad());

        assertThat(rig.driver.last().mad().get(Header.STATUS)).isEqualTo(0x800C);
    }

    @Test
    void otherUnclaimedMethodsGetSilence() {
        rig.receive(Mad.builder(MadClass.SA, Method.GET_TABLE, 0x11).build());

        assertThat(rig.driver.sent).isEmpty();
        assertThat(rig.drops()).containsOnly(entry("unclaimed-request", 1L));
    }

    @Test
    void malformedPacketsAreDroppedByName() {
        rig.receive(Rig.get().with(Header.BASE_VERSION, 2));
        rig.receive(Rig.get(), Rig.PEER, 0);
        rig.receive(Request.get(NodeInfo.TYPE).mad(), Rig.PEER, 1);
        rig.receive(Mad.builder(MadClass.of(0x07, 2), Method.GET, 0x10).build());

        assertThat(rig.driver.sent).isEmpty();
        assertThat(rig.drops())
                .containsOnly(entry("bad-base-version", 1L), entry("wrong-queue-pair", 2L), entry("bad-cm-method", 1L));
    }

    @Test
    void theReplyUsesTheRequestsAddressingAndTheAgentSeesItsGrh() {
        List<Received> seen = new ArrayList<>();
        rig.deploy(serving(exchange -> {
            seen.add(exchange.received());
            exchange.reply(text("hello"));
        }));
        Grh grh = Grh.to(Gid.parse("fe80::7"));
        Address source = Rig.PEER
                .withQueuePair(77, 5)
                .withPKeyIndex(3)
                .withServiceLevel(9)
                .withGrh(grh);

        rig.receive(Rig.get().with(Header.TRANSACTION_ID, -5), source, 1);

        assertThat(seen.get(0).grh()).contains(grh);
        assertThat(seen.get(0).length()).isEqualTo(256);
        assertThat(rig.driver.last().destination()).isEqualTo(source);
        assertThat(rig.driver.last().mad().transactionId()).isEqualTo(-5);
    }

    @Test
    void aRouteForTheAttributeGoesBeforeTheAgentsRouteForAll() {
        rig.deploy(() -> Routes.of(VENDOR)
                .on(Method.GET, exchange -> exchange.reply(text("any")))
                .onGet(ATTRIBUTE, exchange -> exchange.reply(text("this"))));

        assertThat(rig.ask()).isEqualTo("this");
    }

    @Test
    void theHighestRankingWinsAndTheOthersAreShownAsShadowed() {
        rig.deploy(answering("low"), Serves.NAME, "low");
        Runnable high = rig.deploy(answering("high"), Serves.NAME, "high", SERVICE_RANKING, 10);
        rig.deploy(answering("late"), Serves.NAME, "late");

        assertThat(rig.ask()).isEqualTo("high");
        assertThat(rig.core.agents())
                .map(agent -> agent.name() + " " + agent.shadowed().values())
                .containsExactly("high []", "low [high]", "late [high]");
        high.run();
        assertThat(rig.ask()).isEqualTo("low");
    }

    @Test
    void aDeclinedRequestGoesToTheNextInLineAndAtLastGets000c() {
        rig.deploy(serving(Exchange::decline), SERVICE_RANKING, 10);
        assertThat(rig.ask()).isEqualTo("0x000c");

        rig.deploy(answering("next"));
        assertThat(rig.ask()).isEqualTo("next");
        assertThat(rig.core.agents()).allMatch(agent -> agent.shadowed().isEmpty());
    }

    @Test
    void anAgentServesOnlyThePortsThatItsFilterSelects() {
        rig.deploy(answering("hello"), Serves.PORTS, "(&(port.driver=fake)(node.type=ca)(node.name=other*))");
        assertThat(rig.ask()).isEqualTo("0x000c");

        rig.driver.nodeName = "other one";
        rig.driver.host.changed(PortEvent.IDENTITY_CHANGED);

        assertThat(rig.ask()).isEqualTo("hello");
    }

    @Test
    void anAgentWithABadFilterOrBadRoutesIsShownAsBroken() {
        rig.deploy(answering("hello"), Serves.PORTS, "(oops");
        rig.deploy(() -> Routes.of(MadClass.of(0x33, 1)).onGet(ATTRIBUTE, exchange -> {}));

        assertThat(rig.ask()).isEqualTo("0x000c");
        assertThat(rig.core.agents()).map(AgentReport::state).containsOnly(AgentReport.State.BROKEN);
        assertThat(rig.core.agents().get(0).problem().orElseThrow()).startsWith("bad port filter");
        assertThat(rig.core.agents().get(1).problem().orElseThrow()).endsWith("needs an OUI");
    }

    @Test
    void theDriverIsAskedToListenOnceHoweverAgentsAreSwapped() {
        rig.deploy(answering("one")).run();
        rig.deploy(answering("two"));

        assertThat(rig.driver.listeningFor).containsExactly("0x33/0x123456 Get");
    }

    @Test
    void aClaimThatTheDriverRefusesIsShownOnTheAgent() {
        rig.driver.listenFailure = new IOException("another process holds it");
        rig.deploy(answering("one"));

        assertThat(rig.core.agents().get(0).problem().orElseThrow()).endsWith("on fake:: another process holds it");
    }

    @Test
    void anAgentThatThrowsHarmsOnlyThatRequest() {
        var calls = new AtomicInteger();
        rig.deploy(
                serving(exchange -> {
                    if (calls.incrementAndGet() == 1) {
                        throw new StackOverflowError("deep");
                    }
                    exchange.reply(text("better"));
                }),
                Serves.NON_BLOCKING,
                true);

        assertThat(rig.ask()).isEqualTo("silence");
        assertThat(rig.ask()).isEqualTo("better");
        assertThat(rig.core.agents().get(0).failed()).isEqualTo(1);
        assertThat(rig.core.agents().get(0).problem().orElseThrow())
                .endsWith("threw java.lang.StackOverflowError: deep");
    }

    @Test
    void aRequestCannotBeAnsweredTwice() {
        rig.deploy(serving(exchange -> {
            exchange.reply(text("one"));
            exchange.reply(text("two"));
        }));

        assertThat(rig.ask()).isEqualTo("one");
        assertThat(rig.driver.sent).hasSize(1);
        assertThat(rig.core.agents().get(0).problem().orElseThrow()).contains("already answered");
    }

    @Test
    void anAgentThatBreaksItsPromiseNotToBlockIsMovedOffTheLoop() {
        rig.deploy(serving(exchange -> rig.time.spend(Duration.ofMillis(150))), Serves.NON_BLOCKING, true);

        rig.ask();
        rig.ask();
        assertThat(rig.core.agents().get(0).nonBlocking()).isTrue();
        rig.ask();

        assertThat(rig.core.agents().get(0).nonBlocking()).isFalse();
    }

    @Test
    void anAgentThatFloodsIsRefusedAndShown() {
        rig.managed.configure(new PortSettings(1, 1, 1, 1, 1, 10, 0, 0));
        rig.deploy(serving(exchange -> {
            IntStream.range(0, 25).forEach(i -> exchange.port().send(Rig.request()));
            exchange.reply(text("done"));
        }));

        assertThat(rig.ask()).isEqualTo("done");
        assertThat(rig.core.agents().get(0).refused()).isEqualTo(15);
        assertThat(rig.send(Rig.request())).isNotDone();
    }
}
