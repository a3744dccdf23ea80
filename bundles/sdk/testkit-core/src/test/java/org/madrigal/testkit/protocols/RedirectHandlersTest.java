package org.madrigal.testkit.protocols;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.api.status.AgentReport;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Address;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;

/** Several handlers in one class, each for a part of it. */
class RedirectHandlersTest {
    private static final MadClass CLASS = MadClass.vendor(0x33, 0x02CAFE);
    private static final int FIRST = 0x10;
    private static final int SECOND = 0x11;

    @AutoClose
    private final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4");

    @BeforeEach
    void answerEverything() {
        MadAgent all = () -> Routes.of(CLASS).on(Method.GET, exchange -> exchange.reply(Payload.EMPTY));
        fabric.deploy(all);
    }

    @Test
    void ofTwoHandlersWithoutNamesBothAreAsked() {
        redirectAtHost2(FIRST, new RedirectHandler.At(host(3)));
        redirectAtHost2(SECOND, new RedirectHandler.At(host(4)));

        assertThat(answerer(SECOND)).isEqualTo(host(4));
        fabric.redirects().clear();
        assertThat(answerer(FIRST)).isEqualTo(host(3));
    }

    @Test
    void aHandlerForOneAttributeLeavesTheOthersWhereTheyWere() {
        redirectAtHost2(FIRST, new RedirectHandler.At(host(3)));

        assertThat(answerer(FIRST)).isEqualTo(host(3));
        assertThat(answerer(SECOND)).isEqualTo(host(2));
    }

    @Test
    void aHandlersQueuePairSendsOtherAttributesBackToQp1() {
        redirectAtHost2(FIRST, RedirectHandler.Local.OWN_QUEUE_PAIR);

        assertSendsOnlyTheSecondBack(answerer(FIRST));
    }

    @Test
    void anAgentsQueuePairSendsWhatItDoesNotClaimBackToQp1() {
        MadAgent one = () -> Routes.of(CLASS).onGet(FIRST, exchange -> exchange.reply(Payload.EMPTY));
        fabric.deploy(one, Map.of(Serves.OWN_QUEUE_PAIR, true));
        redirectAtHost2(SECOND, new RedirectHandler.At(host(4)));

        assertSendsOnlyTheSecondBack(answerer(FIRST));
        assertThat(answerer(SECOND)).isEqualTo(host(4));
    }

    @Test
    void aHandlerThatCannotSayWhatItRedirectsIsShownAsBroken() {
        var broken = new OneAttribute(FIRST, RedirectHandler.Local.QP1) {
            @Override
            public Set<Method> methods() {
                throw new AssertionError("no table");
            }
        };
        fabric.deploy(broken, Map.of(Serves.NAME, "picky"));

        assertThat(fabric.platform().agents())
                .filteredOn(agent -> agent.state() == AgentReport.State.BROKEN)
                .singleElement()
                .satisfies(agent -> {
                    assertThat(agent.name()).isEqualTo("Redirect for picky");
                    assertThat(agent.problem().orElseThrow()).contains("methods() threw", "no table");
                });
    }

    /** Asks as libibmad does, which keeps the redirected address for all its later requests. */
    private void assertSendsOnlyTheSecondBack(Address own) {
        assertThat(own.qp()).isGreaterThan(1);
        assertThat(fabric.call(get(FIRST).to(own).seeingRedirects()).mad().status())
                .isEqualTo(Status.OK);
        Mad back = fabric.call(get(SECOND).to(own).seeingRedirects()).mad();
        assertThat(back.status()).isEqualTo(Status.REDIRECT);
        assertThat(ClassPortInfo.TYPE.decode(back.data()).get(ClassPortInfo.REDIRECT_QP))
                .isEqualTo(1);
    }

    private void redirectAtHost2(int attribute, RedirectHandler.Placement to) {
        String ports = "(node.guid=" + fabric.control().find("host-00002") + ")";
        fabric.deploy(new OneAttribute(attribute, to), Map.of(Serves.PORTS, ports));
    }

    private Address answerer(int attribute) {
        return fabric.call(get(attribute).to(host(2))).source();
    }

    private static Request<Received> get(int attribute) {
        return Request.of(Mad.builder(CLASS, Method.GET, attribute).build());
    }

    private Address host(int number) {
        return Address.gsi(fabric.lid("host-%05d".formatted(number)));
    }

    private static class OneAttribute implements RedirectHandler {
        private final int attribute;
        private final Placement to;

        OneAttribute(int attribute, Placement to) {
            this.attribute = attribute;
            this.to = to;
        }

        @Override
        public MadClass madClass() {
            return CLASS;
        }

        @Override
        public Placement place(MadPort port, Received request) {
            return request.mad().attributeId() == attribute ? to : Local.QP1;
        }
    }
}
