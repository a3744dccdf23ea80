package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.status.AgentReport;
import org.madrigal.api.status.PortReport;
import org.madrigal.core.internal.Core;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.hosting.Publication;
import org.madrigal.core.internal.loop.ThreadedScheduler;
import org.madrigal.core.internal.port.ManagedPort;
import org.madrigal.core.internal.port.Whiteboard;
import org.madrigal.driver.verbs.internal.VerbsDriver;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.redirect.internal.RedirectionService;
import org.madrigal.rmpp.internal.Rmpp;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Method;

/** One test's core, ports and programs in the guest. Madrigal is on rxe0, and its peer on rxe1. */
final class Lab implements AutoCloseable {
    static final String OUR_PORT = "verbs:rxe0/1";
    static final Gid OUR_GID = Gid.parse("fe80::ff:fe00:1");
    static final Address PEER = Address.gsi(Gid.parse("fe80::ff:fe00:2"));
    /** Only what hangs should meet this limit, even under emulation on a busy machine. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Core core = new Core(new ThreadedScheduler());
    private final Whiteboard whiteboard = core.whiteboard();
    private final Owner owner = core.newOwner("the test");
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final Map<String, ManagedPort> ports = new HashMap<>();
    private final AtomicLong serviceIds = new AtomicLong();

    Lab() {
        core.addDriver(new VerbsDriver());
        var rmpp = new Rmpp();
        var redirection = new RedirectionService();
        whiteboard.addProtocol(whiteboard.segmentation(), rmpp, about(rmpp, Map.of()));
        whiteboard.addProtocol(whiteboard.redirection(), redirection, about(redirection, Map.of()));
    }

    MadPort open() {
        return open(OUR_PORT);
    }

    MadPort open(String uri) {
        PortReport report = configure(uri);
        assertThat(report.problem()).isEmpty();
        return port(uri);
    }

    MadPort port(String uri) {
        return ports.get(uri).view(owner);
    }

    /** Adds a port, and tells how its first opening went. */
    PortReport configure(String uri) {
        ports.put(uri, core.addPort(uri, PortSettings.DEFAULT, () -> {}));
        result(core.settled());
        return report(uri);
    }

    PortReport report(String uri) {
        return ports.get(uri).report();
    }

    void close(String uri) {
        result(core.removePort(ports.remove(uri)));
    }

    /** Gives what withdraws it. */
    Runnable deploy(MadAgent agent, Map<String, ?> properties) {
        Runnable withdraw = whiteboard.addAgent(agent, about(agent, properties));
        result(core.settled());
        opened.push(withdraw::run);
        return withdraw;
    }

    Runnable deploy(MadAgent agent) {
        return deploy(agent, Map.of());
    }

    List<AgentReport> agents() {
        return core.agents();
    }

    /** The events of every port, from now on. */
    List<PortEvent> events() {
        List<PortEvent> events = new CopyOnWriteArrayList<>();
        PortListener listener = (port, event) -> events.add(event);
        whiteboard.addListener(listener, about(listener, Map.of()));
        return events;
    }

    /** The C program, serving on a device. */
    Child server(String device) {
        Child server = start("/tests/mad-peer serve " + device);
        server.awaitOutput("serving\n");
        return server;
    }

    /** The C program, sending {@code count} requests from rxe1 to one of our queue pairs. */
    Child client(int qp, Method method, int send, int want, int count) {
        return start(
                "/tests/mad-peer ask rxe1 %s %d %d %d %d %d".formatted(OUR_GID, qp, method.code(), send, want, count));
    }

    /** Starts a program, whose words are separated by spaces. */
    Child start(String line) {
        var child = new Child(new ProcessBuilder(line.split(" ")).directory(Folders.TARGET.toFile()));
        opened.push(child);
        return child;
    }

    String run(String line) {
        return start(line).finish().successfulOutput();
    }

    /** Puts the guest back as it was, after the ports have closed. */
    void afterwards(AutoCloseable repair) {
        opened.push(repair);
    }

    /** What a future gives, or else throws as it is. */
    static <T> T result(Future<T> work) {
        try {
            return work.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new CompletionException(e.getCause());
        } catch (InterruptedException | TimeoutException e) {
            throw new AssertionError(e);
        }
    }

    static void until(String what, Callable<Boolean> condition) {
        await(what)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(PATIENCE)
                .until(condition);
    }

    private Publication about(Object service, Map<String, ?> given) {
        Map<String, Object> properties = new HashMap<>(given);
        properties.put("service.id", serviceIds.incrementAndGet());
        return Publication.of(service, properties, "test");
    }

    @Override
    public void close() throws Exception {
        List.copyOf(ports.keySet()).forEach(this::close);
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }
}
