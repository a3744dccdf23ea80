package org.madrigal.testkit.protocols;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.api.redirect.RedirectPolicy;
import org.madrigal.api.redirect.Redirects;
import org.madrigal.api.status.AgentReport;
import org.madrigal.testkit.Deployment;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Address;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;
import org.osgi.framework.Constants;
import org.osgi.service.component.annotations.Component;

/** Both sides of redirection, through the core on the embedded fabric. */
class RedirectionTest {
    @AutoClose
    private final TestFabric fabric = TestFabric.open("sim:fat-tree?k=4");

    private final Deployment mirror = fabric.deploy(new Mirror());

    @Test
    void aRedirectIsFollowedUnseenAndThenRemembered() {
        Deployment handler = redirect(1, 2);
        assertThat(answerer(1)).isEqualTo(host(2));
        assertThat(fabric.redirects().list())
                .extracting(Redirects.Entry::madClass, Redirects.Entry::destination, Redirects.Entry::target)
                .containsExactly(tuple(Mirror.CLASS, host(1), host(2)));

        handler.close();
        assertThat(answerer(1)).isEqualTo(host(2));

        assertThat(fabric.redirects().clear()).isEqualTo(1);
        assertThat(answerer(1)).isEqualTo(host(1));
    }

    @Test
    void aRequesterCanAskToSeeIt() {
        redirect(1, 2);

        Mad response = fabric.call(Mirror.get().to(host(1)).seeingRedirects()).mad();

        assertThat(response.status()).isEqualTo(Status.REDIRECT);
        assertThat(response.attributeId()).isEqualTo(ClassPortInfo.TYPE.id());
        assertThat(ClassPortInfo.TYPE.decode(response.data()).get(ClassPortInfo.REDIRECT_LID))
                .isEqualTo(host(2).lid());
    }

    @Test
    void aSnooperSeesARedirectWithoutItsQKey() {
        redirect(1, new RedirectHandler.At(host(2).withQueuePair(7, 0x1234)), 0);
        List<Mad> seen = new ArrayList<>();
        Snooper snooper = packet -> seen.add(packet.mad());
        fabric.deploy(snooper);

        Mad response = fabric.call(Mirror.get().to(host(1)).seeingRedirects()).mad();
        fabric.settle();

        ClassPortInfo sent = ClassPortInfo.TYPE.decode(response.data());
        assertThat(sent.get(ClassPortInfo.REDIRECT_Q_KEY)).isEqualTo(0x1234);
        assertThat(ClassPortInfo.TYPE.decode(seen.get(seen.size() - 1).data()))
                .isEqualTo(sent.with(ClassPortInfo.REDIRECT_Q_KEY, 0));
    }

    @Test
    void aTargetThatTimesOutIsForgotten() {
        Deployment handler = redirect(1, 2);
        answerer(1);
        handler.close();

        fabric.control().plug(fabric.control().find(name(2)), 1, false);

        assertThat(answerer(1)).isEqualTo(host(1));
        assertThat(fabric.redirects().list()).isEmpty();
    }

    @Test
    void aLoopFailsWithItsChain() {
        redirect(1, 2);
        redirect(2, 1);

        assertThatThrownBy(() -> answerer(1))
                .hasMessageEndingWith(
                        "redirect loop: %1$s -> %2$s -> %1$s -> %2$s -> %1$s".formatted(host(1), host(2)));
        assertThat(fabric.redirects().list()).isEmpty();
    }

    @Test
    void eightRedirectsAreFollowedAndNineFailWithTheirChain() {
        IntStream.range(1, 10).forEach(from -> redirect(from, from + 1));

        assertThat(answerer(2)).isEqualTo(host(10));
        assertThatThrownBy(() -> answerer(1))
                .hasMessageEndingWith(IntStream.rangeClosed(1, 10)
                        .mapToObj(number -> host(number).toString())
                        .collect(Collectors.joining(" -> ", "more than 8 redirects: ", "")));
    }

    @Test
    void aTargetNamedByGidAloneGetsItsLidFromTheSubnetAdministrator() {
        Gid gid = fabric.port(name(2)).local().orElseThrow().gid();
        redirect(1, new RedirectHandler.At(Address.gsi(gid).withServiceLevel(3)), 0);
        MadAgent sa = () -> Routes.of(MadClass.SA).onGet(0x35, exchange -> {
            ByteBuffer path = ByteBuffer.wrap(exchange.request().data().toByteArray());
            assertThat(new Gid(path.getLong(8), path.getLong(16))).isEqualTo(gid);
            exchange.reply(Payload.wrap(
                    path.putShort(40, (short) host(2).lid().value()).array()));
        });
        fabric.deploy(sa);

        Address answerer = answerer(1);

        assertThat(answerer.grh().remote()).isEqualTo(gid);
        assertThat(answerer.serviceLevel()).isEqualTo(3);
        assertThat(fabric.redirects().list().get(0).target().lid()).isEqualTo(host(2).lid());
    }

    @Test
    void withNoSubnetAdministratorTheGidIsLeftToTheDriver() {
        redirect(
                1,
                new RedirectHandler.At(
                        Address.gsi(fabric.port(name(2)).local().orElseThrow().gid())),
                0);

        assertThat(answerer(1).lid()).isEqualTo(host(2).lid());
    }

    @Test
    void theHighestHandlerIsAskedFirstAndMayPassItOn() {
        redirect(1, new RedirectHandler.At(host(2)), 0);
        redirect(1, new RedirectHandler.At(host(3)), 1);
        redirect(1, RedirectHandler.Local.QP1, 2);

        assertThat(answerer(1)).isEqualTo(host(3));
    }

    @Test
    void aPolicyThatIsDeployedOverrulesWhatWasRemembered() {
        redirect(1, 2);
        answerer(1);

        Deployment policy = fabric.deploy(new SamePortOnly());
        assertThat(fabric.call(Mirror.get().to(host(1))).mad().status()).isEqualTo(Status.REDIRECT);

        policy.close();
        assertThat(answerer(1)).isEqualTo(host(2));
    }

    @Test
    void thePoliciesOfAPortAreAskedInTurn() {
        redirect(1, 2);
        RedirectPolicy slowLane = (port, request, target) -> Optional.of(target.withServiceLevel(5));
        RedirectPolicy elsewhere = (port, request, target) -> Optional.of(host(3));
        fabric.deploy(slowLane);
        fabric.deploy(elsewhere, Map.of(Constants.SERVICE_RANKING, 1));
        fabric.deploy(new SamePortOnly(), Map.of(Serves.PORTS, "(port.published=false)"));

        assertThat(answerer(1)).isEqualTo(host(3).withServiceLevel(5));
    }

    @Test
    void aPolicyThatThrowsFailsTheRequestByName() {
        redirect(1, 2);
        RedirectPolicy broken = (port, request, target) -> {
            throw new IllegalStateException("no table");
        };
        fabric.deploy(broken, Map.of(Serves.NAME, "picky"));

        assertThatThrownBy(() -> answerer(1)).hasMessageContainingAll("the redirect policy picky threw", "no table");
    }

    @Test
    void anAgentsOwnQueuePairOutlivesAnUpdateEvenOneThatChangesItsClaims() {
        mirror.close();
        Deployment first = fabric.deploy(new MirrorApart());
        int own = answerer(1).qp();
        assertThat(own).isGreaterThan(1);

        first.close();
        CompletableFuture<Received> waiting =
                fabric.port().send(Mirror.get().to(host(1)).retries(0));
        fabric.advance(Duration.ofMillis(500));
        MadAgent second = () -> Routes.of(Mirror.CLASS).on(Method.GET, exchange -> exchange.reply(Payload.EMPTY));
        fabric.deploy(second, Map.of(Serves.NAME, "mirror", Serves.OWN_QUEUE_PAIR, true));

        assertThat(fabric.await(waiting).source().qp()).isEqualTo(own);
        fabric.advance(Duration.ofMinutes(5));
        fabric.redirects().clear();
        assertThat(answerer(1).qp()).isEqualTo(own);
    }

    @Test
    void anOwnQueuePairClosesAWhileAfterItsAgentHasGone() {
        MadPort own = fabric.port();
        Deployment apart = fabric.deploy(new MirrorApart());
        fabric.call(Mirror.get().to(own.local().orElseThrow().lid()));
        assertThat(fabric.platform().ports().get(0).queuePairs()).hasSize(3);

        apart.close();
        fabric.advance(Duration.ofSeconds(75));

        assertThat(fabric.platform().ports().get(0).queuePairs()).hasSize(2);
        assertThat(fabric.platform().agents()).extracting(AgentReport::name).containsExactly("Mirror");
    }

    @Test
    void aQueuePairThatOutlivesItsOwnerClosesOnlyWhenItsRequestersPause() {
        Deployment apart = fabric.deploy(new MirrorApart());
        Address own = answerer(1);
        Request<Received> straight = Mirror.get().to(own).seeingRedirects().retries(0);

        apart.close();
        for (int second = 0; second < 100; second++) {
            fabric.advance(Duration.ofSeconds(1));
            assertThat(fabric.call(straight).source()).isEqualTo(own);
        }

        fabric.advance(Duration.ofSeconds(10));
        assertThatThrownBy(() -> fabric.call(straight)).hasMessageContaining("no answer");
    }

    @Test
    void aTransferIsRedirectedWhole() {
        fabric.deploy(new MirrorApart());
        Payload data = Mirror.noise(30_000);

        Received response = fabric.call(Mirror.set(data).to(host(1)).retries(0));

        assertThat(response.mad().data()).isEqualTo(data);
        assertThat(response.source().qp()).isGreaterThan(1);
    }

    @Test
    void aPortWithNoQueuePairToSpareServesOnQp1() {
        MadPort full = fabric.port(name(1));
        assertThatThrownBy(() -> IntStream.range(0, 1000).forEach(i -> fabric.await(full.openQueuePair())))
                .hasMessageContaining("queue pairs");

        fabric.deploy(new MirrorApart());

        assertThat(answerer(1)).isEqualTo(host(1));
    }

    @Component(service = MadAgent.class)
    @Serves(name = "mirror", ownQueuePair = true)
    public static final class MirrorApart extends Mirror {}

    private Deployment redirect(int from, int to) {
        return redirect(from, new RedirectHandler.At(host(to)), 0);
    }

    private Deployment redirect(int from, RedirectHandler.Placement to, int ranking) {
        var handler = new RedirectHandler() {
            @Override
            public MadClass madClass() {
                return Mirror.CLASS;
            }

            @Override
            public Placement place(MadPort port, Received request) {
                return to;
            }
        };
        String ports = "(node.guid=" + fabric.control().find(name(from)) + ")";
        return fabric.deploy(handler, Map.of(Serves.PORTS, ports, Constants.SERVICE_RANKING, ranking));
    }

    private Address answerer(int asked) {
        Received response = fabric.call(Mirror.get().to(host(asked)));
        assertThat(response.mad().status()).isEqualTo(Status.OK);
        return response.source();
    }

    private Address host(int number) {
        return Address.gsi(fabric.lid(name(number)));
    }

    private static String name(int host) {
        return "host-%05d".formatted(host + 1);
    }
}
