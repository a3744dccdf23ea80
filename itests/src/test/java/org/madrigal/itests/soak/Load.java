package org.madrigal.itests.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.sa.SwitchInfoRecord;
import org.madrigal.wire.smp.NodeDescription;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;

/**
 * Runs inside the distribution as a bundle. Each flow sends one request after another, with no retries and no waiting on
 * Busy, and checks each answer. A steady flow crosses nothing that the soak faults, so only a swap can cost it a request.
 */
public final class Load implements BundleActivator {
    static final String RESULTS = "soak-flows.tsv";
    static final String FLAPPED_HOST = "host-00016";

    /** Longer than a request is held for a successor, so that a slow swap is not taken for a loss. */
    private static final Duration STEADY_TIMEOUT = Duration.ofSeconds(15);

    private static final Duration FAULTED_TIMEOUT = Duration.ofMillis(500);
    private static final Duration PAUSE = Duration.ofMillis(5);

    private final List<Flow> flows = new ArrayList<>();
    private volatile boolean stopping;
    private long greetings;

    @Override
    public void start(BundleContext context) throws InvalidSyntaxException {
        onTheEmbeddedFabric(port(context, "(port.driver=sim)"));
        onTheSteadyIbsim(port(context, "(port.uri=ibsim:*agents=on)"));
        MadPort restarted = port(context, "(&(port.driver=ibsim)(!(port.uri=*agents=on)))");
        faulted(
                "ibsim, restarted: NodeDescription",
                restarted,
                isNamed("host-2").to(DirectedRoute.of(1, 2)));
        flows.forEach(Thread::start);
    }

    private void onTheEmbeddedFabric(MadPort port) {
        Lid host = lid(port, "host-00009");
        steady("sim: directed SMP", port, isNamed("leaf-01-01").to(DirectedRoute.of(1)));
        steady("sim: LID-routed SMP", port, isNamed("host-00009").to(host));
        steady("sim: counters, redirected", port, counters().to(host));
        steady("sim: ping", port, ping("host-00009").to(host));
        steady("sim: greeter, numbered", port, nextGreeting().to(host));
        steady("sim: RMPP both ways", port, mirrored(Mirrors.ON_QP1).to(host));
        steady("sim: RMPP both ways, redirected", port, mirrored(Mirrors.APART).to(host));
        steady(
                "sim: SA table",
                port,
                switchRecords().to(port.local().orElseThrow().smLid()));
        faulted("sim, flapped link: RMPP", port, mirrored(Mirrors.ON_QP1).to(lid(port, FLAPPED_HOST)));
    }

    private void onTheSteadyIbsim(MadPort port) {
        Lid own = port.local().orElseThrow().lid();
        steady("ibsim: directed SMP", port, isNamed("host-2").to(DirectedRoute.of(1, 2)));
        steady("ibsim: counters", port, counters().to(own));
        steady("ibsim: ping", port, ping("host-1").to(own));
        faulted("ibsim, flapped link: NodeDescription", port, isNamed("host-3").to(DirectedRoute.of(1, 3)));
    }

    @Override
    public void stop(BundleContext context) throws InterruptedException, IOException {
        stopping = true;
        for (Flow flow : flows) {
            flow.join();
        }
        Files.write(
                Path.of(context.getProperty("karaf.data"), RESULTS),
                flows.stream().map(Flow::result).toList());
    }

    private static Request<Boolean> isNamed(String name) {
        return Request.get(NodeDescription.TYPE)
                .decoding(reply ->
                        NodeDescription.TYPE.decode(reply.mad().data()).text().equals(name));
    }

    private static Request<Boolean> counters() {
        return Request.get(PortCounters.ofPort(1))
                .decoding(reply -> PortCounters.TYPE.decode(reply.mad().data()).get(PortCounters.PORT_SELECT) == 1);
    }

    private static Request<Boolean> ping(String name) {
        return get(MadClass.vendor(0x32, 0x001405), 0)
                .decoding(reply -> text(reply).startsWith(name));
    }

    /** The greeter hands its count on, so a gap or a repeat is a broken hand-over. */
    private Request<Boolean> nextGreeting() {
        return get(MadClass.vendor(0x33, 0x02CAFE), 0x10).decoding(reply -> {
            long expected = greetings + 1;
            greetings = Long.parseLong(text(reply).split(" ")[1]);
            return greetings == expected;
        });
    }

    private static Request<Boolean> mirrored(int classId) {
        byte[] noise = new byte[2000];
        new Random(classId).nextBytes(noise);
        Mad set = Mad.builder(MadClass.vendor(classId, Mirrors.OUI), Method.SET, Mirrors.ATTRIBUTE)
                .rmpp(true)
                .data(Payload.wrap(noise))
                .build();
        return Request.of(set).decoding(reply -> reply.mad().data().equals(set.data()));
    }

    /** A fat tree with k=4 has 20 switches, whichever hosts are plugged in. */
    private static Request<Boolean> switchRecords() {
        Mad getTable = Mad.builder(MadClass.SA, Method.GET_TABLE, SwitchInfoRecord.TYPE.id())
                .build();
        return Request.of(getTable)
                .decoding(reply -> reply.mad().data().length()
                        == 20 * Long.BYTES * reply.mad().get(Header.SA_ATTRIBUTE_OFFSET));
    }

    private static Request<Received> get(MadClass madClass, int attribute) {
        return Request.of(Mad.builder(madClass, Method.GET, attribute).build());
    }

    private static String text(Received reply) {
        return new String(reply.mad().data().toByteArray(), UTF_8);
    }

    private static MadPort port(BundleContext context, String filter) throws InvalidSyntaxException {
        return context.getService(context.getServiceReferences(MadPort.class, filter)
                        .iterator()
                        .next())
                .nonBlocking();
    }

    private static Lid lid(MadPort fabric, String node) {
        return fabric.devicePorts().stream()
                .flatMap(port -> port.local().stream())
                .filter(local -> local.nodeName().equals(node))
                .findFirst()
                .orElseThrow()
                .lid();
    }

    private void steady(String name, MadPort port, Request<Boolean> request) {
        flows.add(new Flow(name, true, port, request.within(STEADY_TIMEOUT)));
    }

    private void faulted(String name, MadPort port, Request<Boolean> request) {
        flows.add(new Flow(name, false, port, request.within(FAULTED_TIMEOUT)));
    }

    private final class Flow extends Thread {
        private final boolean steady;
        private final MadPort port;
        private final Request<Boolean> request;
        private long sent;
        private long lost;
        private long wrong;
        private long longestNanos;
        private boolean lastAnswered;
        private String firstLoss = "";

        Flow(String name, boolean steady, MadPort port, Request<Boolean> request) {
            super(name);
            this.steady = steady;
            this.port = port;
            this.request = request.retries(0).seeingBusy();
        }

        @Override
        public void run() {
            while (!stopping) {
                ask();
                LockSupport.parkNanos(PAUSE.toNanos());
            }
            // The soak mends every fault before it stops the load.
            ask();
        }

        private void ask() {
            long start = System.nanoTime();
            sent++;
            try {
                wrong += port.send(request).join() ? 0 : 1;
                longestNanos = Math.max(longestNanos, System.nanoTime() - start);
                lastAnswered = true;
            } catch (CompletionException e) {
                lastAnswered = false;
                if (lost++ == 0) {
                    firstLoss = Instant.now() + " " + e.getCause().getMessage();
                }
            }
        }

        /** What {@link FlowResult} reads. */
        String result() {
            return Stream.of(getName(), steady, sent, lost, wrong, longestNanos / 1_000_000, lastAnswered, firstLoss)
                    .map(Object::toString)
                    .collect(Collectors.joining("\t"));
        }
    }
}
