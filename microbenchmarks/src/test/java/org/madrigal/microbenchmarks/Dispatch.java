package org.madrigal.microbenchmarks;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.madrigal.agent.pma.internal.Pma;
import org.madrigal.api.Completion;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadPort;
import org.madrigal.api.QpType;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.pm.PortCountersExtended;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One round trip of PortCountersExtended between two hosts of the embedded fabric: the requester's core, the fabric, the
 * responder's core, an agent on the loop, and back to a decoded answer. All of it runs on the benchmark's thread.
 */
public class Dispatch extends Microbenchmark {
    private static final int WINDOW = 64;
    private static final int HOSTS = 16;

    /** An agent whose answer is ready, which leaves the core and the fabric, or the PMA, which reads counters. */
    @Param({"fixed", "pma"})
    public String agent;

    private TestFabric fabric;
    private MadPort port;
    private MadClient client;
    private List<MadClient.Send> window;
    private int answered;

    @Setup
    public void open() {
        fabric = TestFabric.open("sim:fat-tree?k=4");
        fabric.deploy(agent.equals("pma") ? new Pma() : fixedAnswer(), Map.of(Serves.NON_BLOCKING, true));
        port = fabric.port().nonBlocking();
        client = port.register(QpType.GSI, this::completed);
        window = IntStream.range(0, WINDOW)
                .mapToObj(id -> new MadClient.Send(
                        id,
                        Request.get(PortCountersExtended.ofPort(1))
                                .to(fabric.lid("host-%05d".formatted(HOSTS - id % HOSTS)))))
                .toList();
    }

    @TearDown
    public void close() {
        check(fabric.drops().isEmpty(), "no packet dropped");
        fabric.close();
    }

    /** Through a future, with nothing else in flight. */
    @Benchmark
    public void oneAtATime() {
        CompletableFuture<?> answer = port.send(window.get(0).request());
        fabric.settle();
        check(isRight(answer.getNow(null)), "the counters of port 1");
    }

    /** Posted in chains of 64 to 16 hosts. */
    @Benchmark
    @OperationsPerInvocation(WINDOW)
    public void inAWindow() {
        answered = 0;
        client.post(window);
        fabric.settle();
        check(answered == WINDOW, "the counters of port 1 from each");
    }

    private void completed(Completion send) {
        if (isRight(send.request().decode(send.response().orElseThrow()))) {
            answered++;
        }
    }

    private static boolean isRight(Object answer) {
        return answer instanceof PortCountersExtended counters && counters.get(PortCountersExtended.PORT_SELECT) == 1;
    }

    private static MadAgent fixedAnswer() {
        PortCountersExtended answer = PortCountersExtended.ofPort(1);
        return () -> Routes.of(MadClass.PM).onGet(PortCountersExtended.TYPE, exchange -> exchange.reply(answer));
    }
}
