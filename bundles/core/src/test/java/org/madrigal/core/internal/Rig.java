package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.driver.Outbound;
import org.madrigal.api.status.PortReport;
import org.madrigal.core.internal.device.PortSettings;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.hosting.ProtocolSlot;
import org.madrigal.core.internal.hosting.Publication;
import org.madrigal.core.internal.loop.SteppedScheduler;
import org.madrigal.core.internal.port.ManagedPort;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;
import org.osgi.framework.Constants;

/** The core on one fake port, with time stepped by hand. Every action runs until the core is idle. */
final class Rig {
    static final MadClass VENDOR = MadClass.vendor(0x33, 0x123456);
    static final int ATTRIBUTE = 0x10;
    static final Address PEER = Address.gsi(Lid.of(12));

    final SteppedScheduler time = new SteppedScheduler();
    final Core core = new Core(time);
    final FakeDriver driver = new FakeDriver();
    final Owner owner = core.newOwner("bundle test");
    final ManagedPort managed;
    final MadPort port;
    private long lastId;

    Rig() {
        this(unchanged -> {});
    }

    Rig(Consumer<FakeDriver> setUp) {
        setUp.accept(driver);
        core.addDriver(driver);
        managed = core.addPort("fake:", PortSettings.DEFAULT, () -> {});
        port = managed.view(owner);
        time.runUntilIdle();
    }

    static Mad get() {
        return Mad.builder(VENDOR, Method.GET, ATTRIBUTE).build();
    }

    static Request<Received> request() {
        return Request.of(get()).to(PEER);
    }

    static Payload text(String text) {
        return Payload.wrap(text.getBytes(StandardCharsets.UTF_8));
    }

    static String textOf(Mad mad) {
        return new String(mad.data().toByteArray(), StandardCharsets.UTF_8).trim();
    }

    static MadAgent answering(String answer) {
        return serving(exchange -> exchange.reply(text(answer)));
    }

    static MadAgent serving(Routes.Handler handler) {
        return () -> Routes.of(VENDOR).onGet(ATTRIBUTE, handler);
    }

    static MadException failureOf(CompletableFuture<?> future) {
        assertThat(future).isCompletedExceptionally();
        return (MadException) future.handle((value, failure) -> failure).join();
    }

    static Publication publication(Object service, long id, Object... keysAndValues) {
        Map<String, Object> properties = new HashMap<>(Map.of(Constants.SERVICE_ID, id));
        for (int i = 0; i < keysAndValues.length; i += 2) {
            properties.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return Publication.of(service, properties, "test/1.0.0");
    }

    Publication about(Object service, Object... keysAndValues) {
        return publication(service, ++lastId, keysAndValues);
    }

    Runnable deploy(MadAgent agent, Object... properties) {
        return settling(core.whiteboard().addAgent(agent, about(agent, properties)));
    }

    <T> Runnable deploy(ProtocolSlot<T> slot, T protocol) {
        return settling(core.whiteboard().addProtocol(slot, protocol, about(protocol)));
    }

    <T> CompletableFuture<T> send(Request<T> request) {
        CompletableFuture<T> response = port.send(request);
        time.runUntilIdle();
        return response;
    }

    void receive(Mad mad) {
        receive(
                mad,
                mad.madClass().isSmp() ? Address.smi(PEER.lid()) : PEER,
                mad.madClass().isSmp() ? 0 : 1);
    }

    void receive(Mad mad, Address source, int qp) {
        driver.host.received(Received.of(mad, source, qp, 1));
        time.runUntilIdle();
    }

    void answer(Outbound request) {
        answer(request, Status.OK);
    }

    void answer(Outbound request, Status status) {
        receive(request.mad().response().status(status).build());
    }

    /** What the port says to a Get. */
    String ask() {
        int before = driver.sent.size();
        receive(get());
        if (driver.sent.size() == before) {
            return "silence";
        }
        Mad reply = driver.last().mad();
        return reply.status().isOk()
                ? textOf(reply)
                : "0x%04x".formatted(reply.status().code());
    }

    void advanceMillis(long millis) {
        time.advance(Duration.ofMillis(millis));
    }

    PortReport report() {
        return managed.report();
    }

    Map<String, Long> drops() {
        return report().traffic().drops();
    }

    long count(String counter) {
        return report().traffic().counters().get(counter);
    }

    private Runnable settling(Runnable withdraw) {
        time.runUntilIdle();
        return () -> {
            withdraw.run();
            time.runUntilIdle();
        };
    }
}
