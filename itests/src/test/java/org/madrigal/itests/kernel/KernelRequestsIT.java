package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.madrigal.itests.kernel.Lab.result;
import static org.madrigal.itests.kernel.Patterns.ONE_PACKET;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.madrigal.agent.ping.internal.PingAgent;
import org.madrigal.api.Completion;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.QpType;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Serves;
import org.madrigal.embedded.Madrigal;
import org.madrigal.itests.support.Child;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Method;
import org.madrigal.wire.smp.NodeInfo;

@InGuest
class KernelRequestsIT {
    @Test
    void ourRequestsAreAnsweredByTheCProgram(Lab lab) {
        lab.server("rxe1");
        MadPort port = lab.open();

        var sent = Stream.generate(() -> port.send(Patterns.small())).limit(300).toList();

        assertThat(sent.stream().map(Lab::result)).allSatisfy(response -> {
            assertThat(response.mad().data()).isEqualTo(Patterns.of(ONE_PACKET));
            assertThat(response.grh().orElseThrow().remote())
                    .isEqualTo(Lab.PEER.grh().remote());
        });
    }

    @Test
    void aPlainProgramAsksAndServes(Lab lab) throws IOException {
        try (var madrigal = Madrigal.open(Lab.OUR_PORT)) {
            madrigal.deploy(new Patterns(Method.GET));
            assertThat(lab.client(1, Method.GET, ONE_PACKET, ONE_PACKET, 1)
                            .finish()
                            .successfulOutput())
                    .isEqualTo("1 answered by QP 1\n");

            lab.server("rxe1");
            assertThat(result(madrigal.port().send(Patterns.small())).mad().data())
                    .isEqualTo(Patterns.of(ONE_PACKET));
        }
    }

    @Test
    void theCProgramsRequestsAreAnsweredByOurAgent(Lab lab) {
        var agent = new Patterns(Method.GET);
        lab.deploy(agent);
        lab.open();

        assertThat(lab.client(1, Method.GET, ONE_PACKET, ONE_PACKET, 100)
                        .finish()
                        .successfulOutput())
                .isEqualTo("100 answered by QP 1\n");
        assertThat(agent.served).hasSize(100);
    }

    @Test
    void aRequestIsTriedAgainWithTheSameIdUntilItIsAnswered(Lab lab) {
        Child server = lab.server("rxe1");
        Request<Received> third = Patterns.request(Patterns.HARD_OF_HEARING, ONE_PACKET, 3);

        result(lab.open().send(third.within(Duration.ofMillis(500)).retries(200)));

        assertThat(server.out()).startsWith("serving\ntry 1\ntry 2\ntry 3\n");
    }

    @Test
    void aRequestThatIsNeverAnsweredTimesOutAfterItsRetries(Lab lab) {
        Child server = lab.server("rxe1");
        Request<Received> never = Patterns.request(Patterns.HARD_OF_HEARING, ONE_PACKET, 0);
        MadPort port = lab.open();

        assertThatThrownBy(() ->
                        result(port.send(never.within(Duration.ofMillis(200)).retries(2))))
                .isInstanceOfSatisfying(
                        MadException.class, e -> assertThat(e.reason()).isEqualTo(MadException.Reason.TIMED_OUT))
                .hasMessageContaining("to GID fe80::ff:fe00:2: no answer to 3 tries");
        server.awaitOutput("try 3\n");
        assertThat(server.finish().out()).isEqualTo("serving\ntry 1\ntry 2\ntry 3\n");
    }

    @Test
    void ourOwnDeadlineEndsARequestThatTheKernelStillHolds(Lab lab) {
        Child server = lab.server("rxe1");
        var completed = new CompletableFuture<Completion>();
        MadClient client = lab.open().register(QpType.GSI, completed::complete);
        client.post(List.of(new MadClient.Send(
                7, Patterns.request(Patterns.HARD_OF_HEARING, ONE_PACKET, 0).retries(1))));
        server.awaitOutput("try 1\n");

        client.reschedule(7, Duration.ofMillis(100));

        assertThat(result(completed).failure().orElseThrow()).hasMessageContaining("no answer to 2 tries of 100 ms");
        assertThat(lab.report(Lab.OUR_PORT).traffic().drops()).containsEntry("still-being-sent", 1L);
    }

    @Test
    void anAgentIsSwappedUnderLoadAndNothingIsLost(Lab lab) {
        Map<String, String> sameAgent = Map.of(Serves.NAME, "patterns");
        List<Patterns> versions = new ArrayList<>(List.of(new Patterns(Method.GET)));
        Runnable withdraw = lab.deploy(versions.get(0), sameAgent);
        lab.open();
        Child client = lab.client(1, Method.GET, ONE_PACKET, ONE_PACKET, 0);

        for (int swap = 1; swap <= 10; swap++) {
            Patterns serving = versions.get(swap - 1);
            client.awaitThat("a version serving", () -> serving.served.size() >= 50);
            withdraw.run();
            // Each version also claims a further method, which must not disturb the registration of Get.
            versions.add(new Patterns(Method.GET, Method.of(0x20 + swap)));
            withdraw = lab.deploy(versions.get(swap), sameAgent);
        }
        client.awaitThat(
                "the last version serving", () -> !versions.get(10).served.isEmpty());

        String output = client.finish().successfulOutput();
        int served =
                versions.stream().mapToInt(version -> version.served.size()).sum();
        assertThat(output).isEqualTo(served + " answered by QP 1\n");
        assertThat(lab.report(Lab.OUR_PORT).traffic().drops()).isEmpty();
    }

    @Test
    void moreClaimsThanOneDescriptorHoldsAreAllServed(Lab lab) {
        Method[] methods = IntStream.range(0x30, 0x80).mapToObj(Method::of).toArray(Method[]::new);
        lab.deploy(new Patterns(methods));
        lab.open();

        for (int method : List.of(0x30, 0x5F, 0x7F)) {
            assertThat(lab.client(1, Method.of(method), ONE_PACKET, ONE_PACKET, 1)
                            .finish()
                            .successfulOutput())
                    .isEqualTo("1 answered by QP 1\n");
        }
    }

    @Test
    void aClaimThatAnotherProcessHoldsIsReportedAndTheRestWorks(Lab lab) {
        lab.server("rxe0");
        lab.server("rxe1");
        lab.deploy(new Patterns(Method.GET), Map.of(Serves.NAME, "patterns"));
        lab.deploy(new PingAgent(), Map.of(Serves.NAME, "ping"));

        MadPort port = lab.open();

        assertThat(lab.agents().stream().flatMap(agent -> agent.problem().stream()))
                .singleElement()
                .asString()
                .contains("another process", "holds the claim on 0x33/0x123456 Get at rxe0/1");
        assertThat(result(port.send(Patterns.small())).mad().data()).isEqualTo(Patterns.of(ONE_PACKET));
    }

    @Test
    void sendsToAPeerThatIsNotThereHoldUpNothingElse(Lab lab) {
        lab.server("rxe1");
        MadPort port = lab.open();
        result(port.send(Patterns.small()));
        int answeredMeanwhile = 0;

        for (int i = 0; i < 3; i++) {
            var blocked = port.send(Patterns.small().to(Address.gsi(Gid.parse("fe80::dead:" + i))));
            while (!blocked.isDone()) {
                result(port.send(Patterns.small()));
                answeredMeanwhile++;
            }
            assertThatThrownBy(() -> result(blocked)).hasMessageContaining("rxe0/1 finds no way there");
        }

        // Behind a blocked send it would be one each time.
        assertThat(answeredMeanwhile).isGreaterThan(9);
    }

    @Test
    void whatThePortCannotSendIsRefusedWithTheCause(Lab lab) {
        MadPort port = lab.open();

        assertThatThrownBy(() -> result(port.send(Request.get(NodeInfo.TYPE)))).hasMessageContaining("has no QP0");
        assertThatThrownBy(() -> result(port.send(Patterns.small().to(Lid.of(3)))))
                .hasMessageContaining("RoCE port, which has no LIDs");
        assertThatThrownBy(() -> result(port.send(Patterns.small().to(Lab.PEER.withQueuePair(40, 0x1234)))))
                .hasMessageContaining("a Q_Key of its own");
    }
}
