package org.madrigal.gateway.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.QpType;
import org.madrigal.api.Request;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.api.status.AgentReport;
import org.madrigal.core.internal.Core;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.hosting.Publication;
import org.madrigal.core.internal.loop.ThreadedScheduler;
import org.madrigal.core.internal.port.ManagedPort;
import org.madrigal.driver.sim.internal.SimDriver;
import org.madrigal.gateway.internal.Program.Reply;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.PortInfo;
import org.osgi.framework.Constants;

/** What misbehaving programs meet, on a real socket and a running core. */
@Timeout(120)
class GatewayTest {
    static final String URI = "sim:fat-tree?k=4";
    static final MadClass VENDOR = MadClass.vendor(0x33, 0x123456);
    static final Mad GET = Mad.builder(VENDOR, Method.GET, 1).build();
    static final long GETS = 1 << Method.GET.code();

    final Core core = new Core(new ThreadedScheduler());
    final AtomicLong services = new AtomicLong();
    final List<Program> programs = new ArrayList<>();
    ManagedPort managed;
    MadPort port;
    Path socket;
    Gateway gateway;

    record Opened(Program messages, Program calls) {}

    @BeforeEach
    void start(@TempDir Path home) throws IOException {
        core.addDriver(new SimDriver());
        managed = core.addPort(URI, PortSettings.DEFAULT, () -> {});
        core.settled().join();
        port = managed.view(core.newOwner("the gateway"));
        socket = home.resolve("gateway/socket");
        gateway = new Gateway(socket, (agent, properties) -> {
            Map<String, Object> all = new HashMap<>(properties);
            all.put(Constants.SERVICE_ID, services.incrementAndGet());
            return core.whiteboard().addAgent(agent, Publication.of(agent, all, "test"));
        });
        gateway.addPort(port);
    }

    @AfterEach
    void stop() throws IOException {
        gateway.close();
        for (Program program : programs) {
            program.close();
        }
        core.removePort(managed).join();
    }

    @Test
    void aConnectionPastTheLimitIsRefusedAndTheOthersAreServed() throws IOException {
        for (int open = 0; open <= Server.CONNECTION_LIMIT; open++) {
            programs.add(new Program(socket));
        }

        assertThat(programs.get(Server.CONNECTION_LIMIT).call(new byte[0]).text())
                .contains("already has 8192 connections");
        assertThat(programs.get(Server.CONNECTION_LIMIT - 1)
                        .hello("last", URI, "")
                        .result())
                .isNotNegative();
    }

    @Test
    void theSocketsFolderIsItsOwnersAlone() throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket.getParent())))
                .isEqualTo("rwx------");
    }

    @Test
    void aRealPortIsOffUnlessConfiguredAndTurningItOffDropsItsPrograms() throws IOException {
        gateway.addPort(asRealPort("verbs:"));
        assertThat(connect().hello("tool", "verbs:", ""))
                .isEqualTo(new Reply(
                        -13,
                        "verbs: is a real port: set realPorts = true in etc/org.madrigal.gateway.cfg to allow it"));

        gateway.apply(true, MemoryBudget.DEFAULT_MIB);
        Program allowed = connect();
        assertThat(allowed.hello("tool", "verbs:", "").result()).isZero();

        gateway.apply(false, MemoryBudget.DEFAULT_MIB);
        assertDropped(allowed);
    }

    @Test
    void amongSeveralPortsNoneIsGuessed() throws IOException {
        gateway.addPort(asRealPort("verbs:"));

        assertThat(connect().hello("tool", "", "").text())
                .isEqualTo("the instance has several ports: give --port one of " + URI + ", verbs:");
    }

    @Test
    void aProgramThatDiesLeavesNoClaimAndNoIsSm() throws Exception {
        Opened server = serve("ser\nver", "host-00002");
        Program issm = connect();
        issm.hello("server", URI, "");
        issm.succeed(Frames.callWith(CallParser.HOLD_ISSM, 0));
        assertThat(agents()).containsExactly("ser ver[42] #1");
        assertThat(isSm()).isTrue();

        server.messages().close();
        issm.close();

        while (!agents().isEmpty() || isSm()) {
            Thread.sleep(5);
        }
        assertDropped(server.calls());
        // Its three tries are over before an agent's grace would be.
        assertThat(port.send(Request.of(GET).to(lid("host-00002"))).join().mad().status())
                .isEqualTo(Status.UNSUPPORTED_ATTRIBUTE);
    }

    @Test
    void aProgramThatStopsReadingIsDroppedAndOthersCarryOn() throws IOException {
        gateway.apply(false, 1);
        Opened deaf = serve("deaf", "host-00002");
        Opened listener = serve("listener", "host-00003");
        Opened sender = serve("sender", "host-00004");

        while (agents().size() == 3) {
            sender.calls().succeed(Frames.send(GET, lid("host-00002"), 0));
        }

        assertThat(agents()).containsExactly("listener[42] #2", "sender[42] #3");
        assertDropped(deaf.calls());
        assertReaches(sender, listener, "host-00003");
    }

    @Test
    void aProgramThatSendsNonsenseIsToldAndDroppedAndOthersCarryOn() throws IOException {
        Opened listener = serve("listener", "host-00003");
        Opened sender = serve("sender", "host-00004");
        Opened confused = serve("confused", "host-00002");
        connect().write(Arrays.copyOf(Frames.hello(1, "stalls half way"), 11));

        assertThat(confused.calls().call(Frames.header(99, 0))).isEqualTo(new Reply(-71, "there is no call 99"));
        assertThat(connect().call(Frames.call(CallParser.OPEN)).text()).isEqualTo("the call Open is out of turn");

        assertDropped(confused.messages());
        assertThat(agents()).hasSize(2);
        assertReaches(sender, listener, "host-00003");
    }

    @Test
    void aSendOfRandomBytesIsTakenOrRefusedAndCostsNoConnection() throws IOException {
        Opened program = serve("random", "host-00002");
        var random = new Random(1);
        Set<Integer> results = new HashSet<>();

        for (int i = 0; i < 2000; i++) {
            byte[] frame = Frames.send(GET, lid("host-00003"), 1);
            for (int changes = 0; changes < 8; changes++) {
                frame[8 + random.nextInt(UserMad.HEADER + 40)] = (byte) random.nextInt();
            }
            results.add(program.calls().call(frame).result());
        }

        assertThat(results).containsExactlyInAnyOrder(0, -Errno.EINVAL.code);
    }

    @Test
    void sendsPastTheLimitAreRefused() throws IOException {
        Opened flood = serve("flood", "host-00002");
        Lid silent = Lid.of(9999);
        for (int id = 0; id < ProgramAgent.SEND_LIMIT; id++) {
            flood.calls().succeed(Frames.send(GET.with(Header.TRANSACTION_ID, id), silent, -1));
        }

        assertThat(flood.calls().call(Frames.send(GET, silent, 0)).result()).isEqualTo(-Errno.ENOMEM.code);
    }

    @Test
    void aProgramWhoseSendsFillTheBudgetIsDroppedBeforeOthersAreRefused() throws IOException {
        gateway.apply(false, 2);
        Opened listener = serve("listener", "host-00003");
        Opened sender = serve("sender", "host-00004");
        Opened flood = serve("flood", "host-00002");
        var taken = new AtomicLong();

        assertThatThrownBy(() -> {
                    while (true) {
                        flood.calls()
                                .succeed(Frames.send(
                                        GET.with(Header.TRANSACTION_ID, taken.incrementAndGet()), Lid.of(9999), -1));
                    }
                })
                .isInstanceOf(IOException.class);

        assertThat(taken.get() * MemoryBudget.DEFAULT_MIB / 2).isLessThan(PortSettings.BACKLOG);
        assertReaches(sender, listener, "host-00003");
    }

    @Test
    void anAgentPastADescriptorsOrThePortsLimitIsRefused() throws IOException {
        Opened full = serve("full", "host-00002");
        Opened late = serve("late", "host-00003");
        for (int agent = 1; agent < Descriptor.AGENT_LIMIT; agent++) {
            full.calls().succeed(Frames.register(VENDOR, 0));
        }
        assertThat(full.calls().call(Frames.register(VENDOR, 0)).result()).isEqualTo(-Errno.ENOMEM.code);

        for (int clients = Descriptor.AGENT_LIMIT + 1; clients < 32_767; clients++) {
            port.register(QpType.GSI, ending -> {});
        }
        assertThat(late.calls().call(Frames.register(VENDOR, 0)).result()).isEqualTo(-Errno.ENOMEM.code);
        assertReaches(full, late, "host-00003");
    }

    @Test
    void theLongestMessageIsTakenAndALongerOneRefusedByItsHeader() throws IOException {
        Opened program = serve("long", "host-00002");
        Payload data = Payload.wrap(new byte[CallParser.LONGEST_MESSAGE - VENDOR.headerLength()]);
        byte[] withRmpp = Frames.register(VENDOR, 0);
        withRmpp[withRmpp.length - 2] = 1;
        program.calls().succeed(Frames.callWith(CallParser.UNREGISTER, 0));
        program.calls().succeed(withRmpp);

        program.calls()
                .succeed(Frames.send(GET.toBuilder().rmpp(true).data(data).build(), Lid.of(9999), 0));

        assertThat(program.calls()
                        .call(Frames.header(CallParser.SEND, UserMad.HEADER + CallParser.LONGEST_MESSAGE + 1)))
                .isEqualTo(new Reply(-Errno.EPROTO.code, "call 7 cannot have 67108929 bytes"));
    }

    @Test
    void aPostGetsNoReplyAndItsRefusalComesBackAsATimeout() throws IOException {
        Opened program = serve("tool", "host-00002");
        byte[] post = Frames.posted(Frames.send(GET.with(Header.TRANSACTION_ID, 5), Lid.of(9999), -1));

        program.calls().write(post);
        program.calls().write(post);

        ByteBuffer notice = program.messages().read(UserMad.HEADER + 24);
        assertThat(notice.getInt(4)).isEqualTo(Errno.ETIMEDOUT.code);
        assertThat(notice.order(ByteOrder.BIG_ENDIAN).getLong(UserMad.HEADER + 8))
                .isEqualTo(1L << 32 | 5);
        assertThat(program.calls().succeed(Frames.register(VENDOR, 0)))
                .as("the next reply")
                .isOne();
    }

    @Test
    void closingAPortDropsItsPrograms() throws IOException {
        Opened program = serve("tool", "host-00002");

        gateway.changed(port, PortEvent.CLOSED);

        assertDropped(program.messages());
        assertThat(agents()).isEmpty();
    }

    private Program connect() throws IOException {
        programs.add(new Program(socket));
        return programs.get(programs.size() - 1);
    }

    /** Opens a descriptor, and claims the vendor class's Gets. */
    private Opened serve(String name, String node) throws IOException {
        var opened = new Opened(connect(), connect());
        opened.messages().hello(name, URI, node);
        opened.calls().hello(name, URI, node);
        int number = opened.messages().succeed(Frames.call(CallParser.OPEN));
        opened.calls().succeed(Frames.callWith(CallParser.CONTROL, number));
        opened.calls().succeed(Frames.register(VENDOR, GETS));
        return opened;
    }

    private void assertReaches(Opened sender, Opened listener, String node) throws IOException {
        sender.calls().succeed(Frames.send(GET.with(Header.ATTRIBUTE_MODIFIER, 77), lid(node), 0));
        ByteBuffer message = listener.messages().read(UserMad.HEADER + Mad.SIZE).order(ByteOrder.BIG_ENDIAN);
        assertThat(Mad.read(message.position(UserMad.HEADER)).modifier()).isEqualTo(77);
    }

    private static void assertDropped(Program program) {
        assertThatThrownBy(() -> program.read(1)).isInstanceOf(IOException.class);
    }

    private List<String> agents() {
        return core.agents().stream().map(AgentReport::name).toList();
    }

    private boolean isSm() {
        PortInfo info = port.hardware(NodeHardware.class).orElseThrow().portInfo(1);
        return (info.get(PortInfo.CAPABILITY_MASK) & PortInfo.IS_SM) != 0;
    }

    private Lid lid(String node) {
        return port.devicePorts().stream()
                .flatMap(other -> other.local().stream())
                .filter(local -> local.nodeName().equals(node))
                .findFirst()
                .orElseThrow()
                .lid();
    }

    /** The simulated port, claiming to be a real one. */
    private MadPort asRealPort(String uri) {
        return (MadPort) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {MadPort.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "uri" -> uri;
                    case "properties" -> Map.of(MadPort.SIMULATED, false);
                    default -> method.invoke(port, arguments);
                });
    }
}
