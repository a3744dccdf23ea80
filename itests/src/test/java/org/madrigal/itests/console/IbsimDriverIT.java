package org.madrigal.itests.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.status.PortReport;
import org.madrigal.core.internal.Core;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.loop.ThreadedScheduler;
import org.madrigal.core.internal.port.ManagedPort;
import org.madrigal.driver.ibsim.internal.IbsimDriver;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortState;

/** The driver under the core in a plain JVM, on an ibsim with a running OpenSM. */
class IbsimDriverIT {
    private static final int NODE_RECORD = 0x11;
    private static final int NODE_RECORD_SIZE = 112;
    private static final Duration FOR_EVER = Duration.ofDays(1);

    private static Ibsim ibsim;
    private static OpenSm openSm;

    private final Core core = new Core(new ThreadedScheduler());
    private ManagedPort managed;

    @BeforeAll
    static void start() {
        ibsim = Ibsim.start(Folders.shared("topologies/lab-15.topo"));
        openSm = OpenSm.start(ibsim);
    }

    @AfterAll
    static void stop() {
        if (openSm != null) {
            openSm.close();
            ibsim.close();
        }
    }

    @AfterEach
    void close() {
        core.removePort(managed).join();
    }

    private MadPort open(String uri) {
        core.addDriver(new IbsimDriver());
        managed = core.addPort(uri, PortSettings.DEFAULT, () -> {});
        await().atMost(Child.PATIENCE).until(() -> managed.report().state() != PortReport.State.OPENING);
        return managed.view(core.newOwner("the test"));
    }

    private static <T> T call(MadPort port, Request<T> request) throws Exception {
        return port.send(request.within(FOR_EVER)).get(Child.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    private static Received nodeRecords(MadPort port, int lid) throws Exception {
        Mad query = Mad.builder(MadClass.SA, Method.GET_TABLE, NODE_RECORD)
                .set(Header.SA_COMPONENT_MASK, lid == 0 ? 0 : 1)
                .data(Payload.wrap(ByteBuffer.allocate(2).putShort((short) lid).array()))
                .build();
        return call(port, Request.of(query).to(port.local().orElseThrow().smLid()));
    }

    @Test
    void aTableThatFitsIsWholeAndOneThatDoesNotIsCutShort() throws Exception {
        MadPort port = open(ibsim.portUri() + "?node=H-e41d2d03005cf34c");

        Received one = nodeRecords(port, 19);
        Received none = nodeRecords(port, 4000);

        assertThat(one.isCutShort()).isFalse();
        assertThat(one.mad().data().length()).isEqualTo(NODE_RECORD_SIZE);
        assertThat(none.isCutShort()).isFalse();
        assertThat(none.mad().data().length()).isZero();
        assertThat(nodeRecords(port, 0).isCutShort()).isTrue();
    }

    @Test
    void aBouncedRequestFailsWithoutWaitingForItsTimeout() {
        MadPort port = open(ibsim.portUri());

        assertThatThrownBy(() -> call(port, Request.get(NodeInfo.TYPE).to(Lid.of(49_151))))
                .cause()
                .isInstanceOfSatisfying(
                        MadException.class, e -> assertThat(e.reason()).isEqualTo(MadException.Reason.TIMED_OUT));
    }

    @Test
    void farMoreRequestsThanTheSocketsHoldAreAllAnswered() {
        MadPort port = open(ibsim.portUri());
        List<Lid> lids = IntStream.of(1, 2, 3, 4, 5, 9, 11, 12, 19, 26, 28, 29)
                .mapToObj(Lid::of)
                .toList();

        CompletableFuture<?>[] all = IntStream.range(0, 20_000)
                .mapToObj(i -> (i % 2 == 0 ? Request.get(PortCounters.ofPort(1)) : Request.get(NodeInfo.TYPE))
                        .to(lids.get(i / 2 % lids.size())))
                .map(request -> port.send(request.within(FOR_EVER)))
                .toArray(CompletableFuture[]::new);

        assertThat(CompletableFuture.allOf(all)).succeedsWithin(Child.PATIENCE);
    }

    @Test
    void aChangeOfTheLocalLinkIsNoticed() {
        MadPort port = open(ibsim.portUri() + "?node=r-dmz-ufm134 HCA-1");
        assertThat(port.local().orElseThrow().lid()).isEqualTo(Lid.of(101));

        ibsim.console("Unlink \"H-0c42a103008b40d0\"[1]");

        await().atMost(Child.PATIENCE).until(() -> port.local().orElseThrow().state() == PortState.DOWN);
    }

    @ParameterizedTest
    @CsvSource({
        "?node=nobody, it has no node 'nobody'",
        "?agents=on, a subnet manager or other server is on the node",
        "?agents=maybe, takes on or off",
        "-absent, is not running"
    })
    void aPortThatCannotOpenSaysWhy(String suffix, String cause) {
        open(ibsim.portUri() + suffix);

        assertThat(managed.report().problem().orElseThrow()).contains(cause);
    }
}
