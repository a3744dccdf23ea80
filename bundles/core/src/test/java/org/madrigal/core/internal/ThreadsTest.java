package org.madrigal.core.internal;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.core.internal.Rig.answering;
import static org.madrigal.core.internal.Rig.serving;
import static org.madrigal.core.internal.Rig.text;
import static org.osgi.framework.Constants.SERVICE_RANKING;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.QpType;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.status.AgentReport;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.loop.ThreadedScheduler;
import org.madrigal.core.internal.port.ManagedPort;
import org.madrigal.wire.Header;

/** What only real threads can show. The port is looped back, so its own agents answer its requests. */
@Timeout(60)
class ThreadsTest {
    private static final Request<String> ASK =
            Rig.request().within(Duration.ofMinutes(1)).retries(0).decoding(reply -> Rig.textOf(reply.mad()));

    private final Core core = new Core(new ThreadedScheduler());
    private final FakeDriver driver = new FakeDriver();
    private final AtomicLong lastId = new AtomicLong();
    private final CountDownLatch entered = new CountDownLatch(1);
    private final CountDownLatch release = new CountDownLatch(1);
    private final MadAgent stuck = serving(exchange -> {
        entered.countDown();
        release.await();
        exchange.reply(text("old"));
    });
    private ManagedPort managed;
    private MadPort port;

    @BeforeEach
    void openALoopedPort() {
        driver.onSend = send -> {
            driver.sent.clear();
            driver.offeredToDevice.clear();
            send.sent();
            driver.host.received(Received.of(send.mad(), Rig.PEER, 1, 1));
        };
        core.addDriver(driver);
        managed = core.addPort("fake:", PortSettings.DEFAULT, () -> {});
        port = managed.view(core.newOwner("test"));
    }

    @AfterEach
    void close() {
        release.countDown();
        core.removePort(managed).join();
    }

    @ParameterizedTest
    @ValueSource(strings = {"old", "another name"})
    void aHigherRankedAgentTakesOverWhileTheOldOneFinishesItsWork(String name) throws Exception {
        deploy(stuck, Serves.NAME, "old");
        var first = port.send(ASK);
        entered.await();

        deploy(answering("new"), Serves.NAME, name, SERVICE_RANKING, 1);

        assertThat(port.send(ASK).get()).isEqualTo("new");
        assertThat(first).isNotDone();
        release.countDown();
        assertThat(first.get()).isEqualTo("old");
    }

    @Test
    void aBlockedAgentFillsItsOwnQueueAndIsShownWhileOthersAnswer() throws Exception {
        deploy(stuck);
        deploy(() -> Routes.of(Rig.VENDOR).onGet(0x99, exchange -> exchange.reply(text("other"))));
        port.send(ASK);
        entered.await();

        MadClient flood = port.register(QpType.GSI, ending -> {});
        flood.post(LongStream.range(0, 4100)
                .mapToObj(id -> new MadClient.Send(id, Rig.request().within(Duration.ZERO)))
                .toList());
        Received other = port.send(
                        Request.of(Rig.get().with(Header.ATTRIBUTE_ID, 0x99)).to(Rig.PEER))
                .get();

        assertThat(Rig.textOf(other.mad())).isEqualTo("other");
        assertThat(core.agents().get(0).queued()).isEqualTo(4096);
        assertThat(core.agents().get(0).refused()).isEqualTo(4);
        while (core.agents().get(0).state() != AgentReport.State.BLOCKED) {
            Thread.sleep(20);
        }
    }

    @Test
    void whatAStuckAgentHadNotBegunGoesToItsSuccessor() throws Exception {
        Runnable withdraw = deploy(stuck);
        port.send(ASK);
        entered.await();
        var queued = port.send(ASK);
        managed.settled().join();
        managed.settled().join();

        var withdrawn = CompletableFuture.runAsync(withdraw);
        deploy(answering("new"), SERVICE_RANKING, -1);

        assertThat(queued.get()).isEqualTo("new");
        release.countDown();
        withdrawn.get();
    }

    @Test
    void aContinuationThatBlocksStallsNeitherThePortNorOtherBundles() throws Exception {
        var gate = new CompletableFuture<Void>();
        deploy(serving(exchange -> gate.thenRun(() -> exchange.reply(text("hello")))));
        port.send(ASK).thenRun(() -> {
            entered.countDown();
            while (release.getCount() > 0) {
                LockSupport.parkNanos(1_000_000);
            }
        });
        gate.complete(null);
        entered.await();

        assertThat(managed.view(core.newOwner("other")).send(ASK).get()).isEqualTo("hello");
    }

    @Test
    void aContinuationMayJoinAnotherRequest() throws Exception {
        deploy(stuck);
        var nested =
                port.send(ASK).thenApply(first -> first + " " + port.send(ASK).join());
        release.countDown();

        assertThat(nested.get()).isEqualTo("old old");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void swapsUnderLoadLoseNothingAndAnswerNothingTwice(boolean nonBlocking) throws Exception {
        var window = new Semaphore(16);
        var stop = new AtomicBoolean();
        List<CompletableFuture<String>> requests = new ArrayList<>();
        Runnable withdraw = deploy(answering("v"), Serves.NAME, "swapped", Serves.NON_BLOCKING, nonBlocking);
        var load = CompletableFuture.runAsync(() -> {
            while (!stop.get() || requests.size() < 1000) {
                window.acquireUninterruptibly();
                requests.add(port.send(ASK).whenComplete((answer, failure) -> window.release()));
            }
        });

        for (int swap = 0; swap < 500; swap++) {
            withdraw.run();
            withdraw = deploy(answering("v"), Serves.NAME, "swapped", Serves.NON_BLOCKING, nonBlocking);
            port.send(ASK).get();
        }
        stop.set(true);
        load.get();

        assertThat(window.tryAcquire(16, 30, SECONDS)).isTrue();
        assertThat(requests).map(CompletableFuture::join).containsOnly("v");
        assertThat(managed.report().traffic().drops()).isEmpty();
    }

    @Test
    void aSendThatRacesWithTheCloseStillCompletes() {
        List<CompletableFuture<String>> requests = new ArrayList<>();
        deploy(stuck);
        var closed = core.removePort(managed);
        do {
            requests.add(port.send(ASK));
        } while (!closed.isDone() && requests.size() < 100_000);

        assertThat(requests)
                .map(request -> request.handle((answer, failure) -> ((MadException) failure).reason())
                        .join())
                .containsOnly(MadException.Reason.PORT_DOWN);
    }

    private Runnable deploy(MadAgent agent, Object... properties) {
        return core.whiteboard().addAgent(agent, Rig.publication(agent, lastId.incrementAndGet(), properties));
    }
}
