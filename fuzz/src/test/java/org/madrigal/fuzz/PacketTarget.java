package org.madrigal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.madrigal.agent.ping.internal.PingAgent;
import org.madrigal.agent.pma.internal.Pma;
import org.madrigal.agent.sa.internal.Sa;
import org.madrigal.agent.sma.internal.Sma;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.core.internal.port.Wire;
import org.madrigal.rmpp.internal.SmallRmpp;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.smp.NodeInfo;

/**
 * Packets into the manager's host and its switch, on a new fabric with every protocol and agent. They come as requests,
 * and as responses to requests that the host has sent.
 */
final class PacketTarget implements Target {
    /** The LID of the other host. */
    static final int PEER = 4;

    static final MadClass MIRROR = MadClass.vendor(0x34, 0x001405);

    /** Served on a queue pair of its own. */
    static final MadClass REDIRECTED = MadClass.vendor(0x35, 0x001405);

    private static final int PROBE = 0xFF77;
    private static final Lid NOBODY = Lid.of(99);

    /** Only the fuzzer answers these. */
    static final List<Request<?>> REQUESTS = List.of(
            Request.get(PortCounters.ofPort(1)).to(NOBODY),
            Request.get(NodeInfo.TYPE).to(NOBODY),
            Request.get(NodeInfo.TYPE).to(DirectedRoute.of(1, 9)),
            Request.of(Query.of(NodeRecord.TYPE).toMad(Method.GET_TABLE)).to(NOBODY),
            Request.of(longSet()).to(NOBODY));

    static Mad longSet() {
        return Mad.builder(MIRROR, Method.SET, 1)
                .rmpp(true)
                .data(Payload.wrap(new byte[500]))
                .build();
    }

    static TestFabric open() {
        TestFabric fabric = TestFabric.open("sim:fat-tree?k=2", new Sma(), new Pma(), new Sa(), new PingAgent());
        fabric.deploy(mirror(MIRROR));
        fabric.deploy(mirror(REDIRECTED), Map.of(Serves.OWN_QUEUE_PAIR, true));
        fabric.deploy((MadAgent)
                () -> Routes.of(MadClass.DIRECTED_SMP).onGet(PROBE, exchange -> exchange.reply(Payload.EMPTY)));
        return fabric;
    }

    @Override
    public List<byte[]> seeds() {
        return PacketSeeds.record();
    }

    @Override
    public void run(byte[] input) {
        try (TestFabric fabric = open()) {
            var rmpp = new SmallRmpp();
            fabric.deploy(rmpp.service(), Map.of("service.ranking", 1));
            List<Step> steps = Step.decode(input);

            List<CompletableFuture<?>> asked = play(fabric, steps);
            fabric.advance(Duration.ofMinutes(10));

            asked.forEach(PacketTarget::hasEndedAsDocumented);
            assertThat(rmpp.holdsNothing()).as("RMPP has given everything back").isTrue();
            Oracles.isAtRest(fabric);
            stillAnswers(fabric, steps);
        }
    }

    private static List<CompletableFuture<?>> play(TestFabric fabric, List<Step> steps) {
        Map<MadClass, Long> lastIds = new HashMap<>();
        Snooper noteIds = packet -> {
            Mad mad = packet.mad();
            if (packet.isOutbound() && !mad.isResponse()) {
                lastIds.put(mad.madClass(), mad.transactionId());
            }
        };
        fabric.deploy(noteIds, Map.of(Serves.PORTS, "(port.published=true)"));
        MadPort leaf = fabric.port("leaf-01-01");
        List<CompletableFuture<?>> asked = new ArrayList<>();
        for (Step step : steps) {
            if (step.ask() > 0) {
                asked.add(fabric.port().send(REQUESTS.get((step.ask() - 1) % REQUESTS.size())));
                fabric.settle();
            }
            Mad mad = step.mad();
            if (step.has(Step.ANSWERS)) {
                mad = mad.with(Header.TRANSACTION_ID, lastIds.getOrDefault(mad.madClass(), 0L))
                        .toPacket();
            }
            Wire.deliver(step.has(Step.AT_SWITCH) ? leaf : fabric.port(), step.arrival(mad));
            fabric.advance(step.waitAfter());
        }
        return asked;
    }

    /** The core turns what a protocol throws into the request's failure, so a fault there shows only as a cause. */
    private static void hasEndedAsDocumented(CompletableFuture<?> request) {
        assertThat(request).isDone();
        Throwable failure = request.handle((response, thrown) -> thrown).join();
        if (failure != null) {
            assertThat(failure).isInstanceOf(MadException.class);
            Oracles.isPlain(failure.getMessage());
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (!(cause instanceof IOException) && !cause.getClass().getName().startsWith("org.madrigal.")) {
                throw new AssertionError("a request failed by accident", failure);
            }
        }
    }

    /** A subnet manager's Set may rightly take the port off the fabric, but never stops it from answering itself. */
    private static void stillAnswers(TestFabric fabric, List<Step> steps) {
        Mad probe = Mad.builder(MadClass.SMP, Method.GET, PROBE).build();
        fabric.call(Request.of(probe).to(DirectedRoute.LOCAL).decoding(response -> response));
        if (steps.stream().map(Step::mad).noneMatch(mad -> mad.madClass().isSmp() && mad.method() == Method.SET)) {
            Request<Payload> mirrored = Request.of(longSet())
                    .to(Lid.of(1))
                    .decoding(response -> response.mad().data());
            assertThat(fabric.await(fabric.port("host-00002").send(mirrored)))
                    .isEqualTo(longSet().data());
        }
    }

    private static MadAgent mirror(MadClass madClass) {
        Routes.Handler mirror = exchange -> exchange.reply(exchange.request().data());
        return () -> Routes.of(madClass).on(Method.GET, mirror).on(Method.SET, mirror);
    }
}
