package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.api.MadClient;
import org.madrigal.api.PortEvent;
import org.madrigal.api.QpLimits;
import org.madrigal.api.QpType;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;

/** Each queue and table is filled to its limit and beyond. */
class LimitsTest {
    private static final int MIB = 1 << 20;
    private static final Mad UNCLAIMED = Rig.get().with(Header.ATTRIBUTE_ID, 0x77);

    /** Never by RMPP, which the rig lacks. */
    private static final MadAgent SHORT_ANSWERS = Rig.serving(exchange -> exchange.reply(
            exchange.request().response().data(Rig.text("served")).build()));

    /** More in all than the heap holds. */
    private static final int LONG_MESSAGES = 600;

    final Rig rig = new Rig();

    @BeforeAll
    static void theHeapIsCapped() {
        assertThat(Runtime.getRuntime().maxMemory()).as("run with -Xmx512m").isLessThanOrEqualTo(512L * MIB);
    }

    @Test
    void aFullBacklogRefusesItsOwnerAlone() {
        for (int i = 0; i < PortSettings.BACKLOG; i++) {
            rig.port.send(Request.of(Rig.get()).to(Lid.of(100 + i % 47_824)));
        }

        assertThat(Rig.failureOf(rig.send(Rig.request()))).hasMessageContaining("already has 262144 sends outstanding");

        CompletableFuture<Received> other =
                rig.managed.view(rig.core.newOwner("other")).send(Rig.request());
        rig.time.runUntilIdle();
        rig.answer(rig.driver.sent.get(0));
        rig.answer(rig.driver.sent.get(1));
        rig.answer(rig.driver.last());
        assertThat(other).isCompleted();
    }

    @Test
    void answersToAFloodOfUnclaimedRequestsStopAtTheBacklogAndHoldNoAgentBack() {
        rig.deploy(SHORT_ANSWERS);
        rig.driver.onSend = stuck -> {};

        flood(QpLimits.DEFAULT.sendDepth() + PortSettings.BACKLOG + 1, i -> arrive(UNCLAIMED));
        assertThat(rig.drops()).containsEntry("backlog-full", 1L);

        rig.receive(Rig.get());
        rig.driver.sent.get(0).sent();
        rig.driver.sent.get(1).sent();
        rig.time.runUntilIdle();
        assertThat(Rig.textOf(rig.driver.last().mad())).isEqualTo("served");
    }

    @Test
    void aFloodOfFailuresIsLoggedOnceASecond() {
        rig.deploy(Rig.serving(exchange -> {
            throw new IOException("planted");
        }));
        rig.driver.onSend = send -> send.failed(new IOException("planted"));
        var log = new ByteArrayOutputStream();
        PrintStream err = System.err;
        long start = System.nanoTime();

        System.setErr(new PrintStream(log));
        try {
            flood(4000, i -> arrive(i % 2 == 0 ? Rig.get() : UNCLAIMED));
        } finally {
            System.setErr(err);
        }

        long seconds = 1 + TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
        assertThat(rig.drops()).contains(entry("agent-failed", 2000L), entry("send-failed", 2000L));
        assertThat(log.toString()
                        .lines()
                        .filter(line -> line.matches(".* (WARN|ERROR) .*"))
                        .count())
                .isBetween(1L, 2 * seconds);
    }

    @Test
    void longRequestsFillAnAgentsQueueByTheirBytes() {
        rig.deploy(SHORT_ANSWERS);

        onOneTurn(40, i -> arriveWhole(Rig.get()));

        assertThat(rig.drops()).containsOnly(entry("agent-queue-full", 8L));
        assertThat(rig.driver.mads())
                .filteredOn(reply -> reply.status().isBusy())
                .hasSize(8);
        assertThat(rig.ask()).isEqualTo("served");
    }

    @Test
    void longRequestsFillTheWaitingRoomByTheirBytes() {
        rig.deploy(Rig.answering("old")).run();

        for (int i = 0; i < LONG_MESSAGES; i++) {
            arriveWhole(Rig.get());
            rig.time.runUntilIdle();
        }

        assertThat(rig.drops()).containsOnly(entry("waiting-room-full", LONG_MESSAGES - 32L));
        rig.deploy(SHORT_ANSWERS);
        assertThat(rig.ask()).isEqualTo("served");
    }

    @Test
    void longMessagesFillASnoopersQueueByTheirBytes() {
        List<Boolean> seen = new ArrayList<>();
        Snooper snooper = packet -> seen.add(true);
        rig.core.whiteboard().addSnooper(snooper, rig.about(snooper));

        onOneTurn(40, i -> arriveWhole(Rig.get().with(Header.METHOD, Method.SEND.code())));

        assertThat(seen).hasSize(32);
        assertThat(rig.drops()).containsEntry("snooper-queue-full", 8L);
    }

    @ParameterizedTest
    @CsvSource({"false, 4097, 4096", "true, 600, 32"})
    void unmatchedResponsesWaitForAStalledClientUpToALimit(boolean whole, int sent, int kept) {
        Queue<Runnable> stalled = new ArrayDeque<>();
        MadClient client = rig.managed.view(new Owner("stalled", stalled::add)).register(QpType.GSI, ending -> {});
        client.receiveUnmatched(response -> {});
        client.post(List.of(new MadClient.Send(1, Rig.request().within(Duration.ZERO))));
        rig.time.runUntilIdle();
        stalled.clear();
        Mad response = rig.driver.last().mad().response().build();

        for (int i = 0; i < sent; i++) {
            if (whole) {
                arriveWhole(response);
            } else {
                arrive(response);
            }
            rig.time.runUntilIdle();
        }
        assertThat(stalled).hasSize(kept);

        stalled.remove().run();
        rig.receive(response);
        assertThat(rig.drops()).containsOnly(entry("client-queue-full", (long) sent - kept));
    }

    @Test
    void aListenerMissesTheEventsPastItsQueue() {
        List<PortEvent> heard = new ArrayList<>();
        PortListener listener = (port, event) -> heard.add(event);
        rig.core.whiteboard().addListener(listener, rig.about(listener));

        onOneTurn(131_073, i -> rig.driver.host.changed(PortEvent.LID_CHANGED));

        assertThat(heard).hasSize(131_072);
        assertThat(rig.drops()).containsOnly(entry("listener-queue-full", 1L));
    }

    @Test
    void aClientPastTheLimitIsRefusedUntilAnotherCloses() {
        List<MadClient> clients = IntStream.range(0, 32_767)
                .mapToObj(i -> rig.port.register(QpType.GSI, ending -> {}))
                .toList();

        assertThatThrownBy(() -> rig.port.register(QpType.GSI, ending -> {}))
                .hasMessage("the port already has 32767 clients");

        clients.get(7).close();
        assertThat(rig.port.register(QpType.GSI, ending -> {}).limits()).isPresent();
    }

    @Test
    void aQueuePairPastTheLimitIsRefused() {
        var opened =
                IntStream.range(2, 65).mapToObj(i -> rig.port.openQueuePair()).toList();
        rig.time.runUntilIdle();

        assertThat(rig.report().queuePairs()).hasSize(64);
        assertThatThrownBy(opened.get(62)::join).hasRootCauseMessage("the port already has 64 queue pairs");
    }

    @Test
    void onlyTheFirstClassesAreTimed() {
        for (int oui = 1; oui <= 257; oui++) {
            CompletableFuture<Received> response =
                    rig.send(Request.of(Mad.builder(MadClass.vendor(0x33, oui), Method.GET, 1)
                                    .build())
                            .to(Rig.PEER));
            rig.answer(rig.driver.last(), Status.UNSUPPORTED_ATTRIBUTE);
            assertThat(response).isCompleted();
        }

        assertThat(rig.report().traffic().latencies()).hasSize(256);
    }

    @ParameterizedTest
    @CsvSource({"16777216, true", "16777217, false"})
    void stateIsHandedOverUpToItsLimit(int bytes, boolean handedOver) {
        List<Integer> taken = new ArrayList<>();
        class Stateful implements MadAgent {
            @Override
            public Routes routes() {
                return SHORT_ANSWERS.routes();
            }

            @Override
            public Optional<Payload> handOver() {
                return Optional.of(Payload.wrap(new byte[bytes]));
            }

            @Override
            public void takeOver(Payload state) {
                taken.add(state.length());
            }
        }

        rig.deploy(new Stateful(), Serves.NAME, "stateful").run();
        rig.deploy(new Stateful(), Serves.NAME, "stateful");

        assertThat(taken).isEqualTo(handedOver ? List.of(bytes) : List.of());
        assertThat(rig.ask()).isEqualTo("served");
    }

    private void flood(int packets, IntConsumer arrival) {
        for (int i = 0; i < packets; i++) {
            arrival.accept(i);
            if (i % 256 == 0) {
                rig.time.runUntilIdle();
            }
        }
        rig.time.runUntilIdle();
    }

    /** The loop empties its receive lists before the stepped threads get their turn. */
    private void onOneTurn(int packets, IntConsumer arrival) {
        IntStream.range(0, packets).forEach(arrival);
        rig.time.runUntilIdle();
    }

    private void arrive(Mad packet) {
        rig.driver.offeredToDevice.clear();
        rig.driver.host.received(Received.of(packet, Rig.PEER, 1, 1));
    }

    /** As a message of 2 MiB, headers included, that was reassembled beneath the driver. */
    private void arriveWhole(Mad headers) {
        Mad message = headers.toBuilder()
                .rmpp(true)
                .data(Payload.wrap(new byte[2 * MIB - 40]))
                .build();
        rig.driver.offeredToDevice.clear();
        rig.driver.host.received(Received.of(message, Rig.PEER, 1, 1).reassembled());
    }
}
