package org.madrigal.itests.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.madrigal.api.Completion;
import org.madrigal.api.MadClient;
import org.madrigal.api.MadPort;
import org.madrigal.api.QpType;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.hardware.Faults;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.rmpp.internal.Rmpp;
import org.madrigal.testkit.Deployment;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.osgi.framework.Constants;

/** Everything at once, chosen by a seed: traffic both ways, faults, cancels, redirects, swaps and broken upgrades. */
final class Simulation implements AutoCloseable {
    private static final MadClass ECHO = MadClass.vendor(0x34, 0x02CAFE);
    private static final int HOSTS = 6;

    /** Not ClassPortInfo, of which a snooper gets a copy with the keys blanked. */
    private static final int ATTRIBUTE = 0x10;

    final TestFabric fabric;
    final UpgradedCounter counter;
    final Map<Long, List<Completion>> completions = new HashMap<>();
    final Set<Long> answeredThoughCancelled = new HashSet<>();

    private final Random random;
    private final Map<Long, MadClient> clientOf = new HashMap<>();
    private final List<MadClient> clients = new ArrayList<>();
    private final Map<String, Deployment> deployed = new HashMap<>();
    private final List<WeakReference<Object>> buffers = new ArrayList<>();

    Simulation(long seed) {
        random = new Random(seed);
        fabric = TestFabric.open("sim:fat-tree?k=4&seed=" + seed);
        IntStream.range(0, HOSTS).forEach(host -> clients.add(register(host)));
        swap("agent");
        counter = new UpgradedCounter(fabric, handler -> Routes.of(ECHO).onSet(ATTRIBUTE, handler));
        fabric.deploy((Snooper) this::watch);
    }

    /** What the agent answers to the request with this id. */
    static byte[] answerTo(long id) {
        var content = new Random(id);
        byte[] bytes = new byte[id % 3 == 0 ? content.nextInt(30_000) + ECHO.dataLength() : ECHO.dataLength()];
        content.nextBytes(bytes);
        return bytes;
    }

    Request<Received> request(Method method, long id, int length) {
        return Request.of(Mad.builder(ECHO, method, ATTRIBUTE)
                .modifier(id)
                .rmpp(length > 0)
                .data(watched(new byte[length]))
                .build());
    }

    static String host(int number) {
        return "host-%05d".formatted(number + 1);
    }

    void step() {
        int choice = random.nextInt(100);
        if (choice < 50) {
            post();
        } else if (choice < 62) {
            withRecentSend((client, id) -> client.cancel(id));
        } else if (choice < 66) {
            withRecentSend((client, id) -> client.reschedule(id, Duration.ofMillis(1 + random.nextInt(500))));
        } else if (choice < 72) {
            swap(List.of("agent", "rival", "handler").get(random.nextInt(3)));
        } else if (choice < 74) {
            injectFaults();
        } else if (choice < 76) {
            fabric.control().plug(fabric.control().find(host(random.nextInt(HOSTS))), 1, random.nextInt(4) > 0);
        } else if (choice < 77) {
            int host = random.nextInt(HOSTS);
            clients.set(host, register(host)).close();
        } else if (choice < 78) {
            Optional.ofNullable(deployed.put("rmpp", fabric.deploy(new Rmpp(), Map.of(Constants.SERVICE_RANKING, 1))))
                    .ifPresent(Deployment::close);
        } else if (choice < 81) {
            counter.upgrade(UpgradedCounter.Defect.values()[random.nextInt(3)]);
        } else {
            fabric.advance(Duration.ofNanos(1L << random.nextInt(10, 30)));
        }
    }

    /** Mends the fabric, takes every service away and lets all timers run out. */
    void calmDown() {
        fabric.control().inject(Faults.NONE);
        IntStream.range(0, HOSTS)
                .forEach(host -> fabric.control().plug(fabric.control().find(host(host)), 1, true));
        // The last RMPP stays, or what it has leaked would go with it.
        deployed.remove("rmpp");
        deployed.values().forEach(Deployment::close);
        fabric.advance(Duration.ofMinutes(30));
    }

    /** Forgets the completions, and counts the sent data and received packets that the open fabric still refers to. */
    long buffersStillHeld() {
        completions.clear();
        System.gc();
        return buffers.stream().filter(buffer -> !buffer.refersTo(null)).count();
    }

    @Override
    public void close() {
        fabric.close();
    }

    /** The fabric copies what it carries, so a receiver's buffers are not the sender's. */
    private void watch(Snooper.Packet packet) {
        if (!packet.isOutbound()) {
            buffers.add(new WeakReference<>(packet.mad()));
        }
    }

    private Payload watched(byte[] buffer) {
        buffers.add(new WeakReference<>(buffer));
        return Payload.wrap(buffer);
    }

    private MadClient register(int host) {
        MadPort port = fabric.port(host(host));
        MadClient client = (random.nextBoolean() ? port : port.nonBlocking())
                .register(QpType.GSI, ending -> completions.get(ending.id()).add(ending));
        client.receiveUnmatched(response -> {
            if (response.mad().status().isOk() && wasCancelled(response.mad().modifier())) {
                answeredThoughCancelled.add(response.mad().modifier());
            }
        });
        return client;
    }

    private boolean wasCancelled(long id) {
        return completions.get(id).stream()
                .anyMatch(ending -> ending.outcome() == Completion.Outcome.CANCELLED
                        && !ending.request().timeout().isZero());
    }

    private void post() {
        MadClient client = clients.get(random.nextInt(HOSTS));
        List<MadClient.Send> chain = new ArrayList<>();
        for (int left = 1 + random.nextInt(random.nextInt(10) == 0 ? 40 : 3); left > 0; left--) {
            long id = completions.size();
            completions.put(id, new ArrayList<>());
            clientOf.put(id, client);
            Duration timeout = Duration.ofMillis(random.nextInt(10) * 50L);
            // A send that awaits no response has no transaction ID by which a repeat could be known.
            Method method = !timeout.isZero() && random.nextInt(3) == 0 ? Method.SET : Method.GET;
            Request<?> request = request(method, id, random.nextInt(4) == 0 ? 1 + random.nextInt(20_000) : 0)
                    .to(fabric.lid(host(random.nextInt(HOSTS))))
                    .within(timeout)
                    .retries(random.nextInt(3));
            chain.add(new MadClient.Send(id, request));
        }
        assertThat(client.post(chain).refusal()).isEmpty();
    }

    private void withRecentSend(BiConsumer<MadClient, Long> action) {
        long id = completions.size() - 1L - random.nextInt(10);
        if (id >= 0) {
            action.accept(clientOf.get(id), id);
        }
    }

    private void injectFaults() {
        fabric.control()
                .inject(Faults.NONE
                        .withLoss(random.nextInt(12))
                        .withDuplicate(random.nextInt(12))
                        .withReorder(random.nextInt(12))
                        .withBusy(random.nextInt(12))
                        .withDelay(Duration.ofNanos(random.nextInt(2_000_000))));
    }

    /** Withdraws the service if it is there, and mostly deploys a new one. */
    private void swap(String name) {
        Optional.ofNullable(deployed.remove(name)).ifPresent(Deployment::close);
        if (random.nextInt(5) == 0 && !deployed.isEmpty()) {
            return;
        }
        Map<String, Object> properties = Map.of(
                Serves.NAME,
                name,
                Serves.NON_BLOCKING,
                random.nextBoolean(),
                Serves.OWN_QUEUE_PAIR,
                random.nextInt(4) == 0,
                Constants.SERVICE_RANKING,
                random.nextInt(3));
        deployed.put(name, fabric.deploy(name.equals("handler") ? new Scattering() : new Answering(), properties));
    }

    private final class Answering implements MadAgent {
        @Override
        public Routes routes() {
            return Routes.of(ECHO)
                    .onGet(
                            ATTRIBUTE,
                            exchange -> exchange.reply(
                                    watched(answerTo(exchange.request().modifier()))));
        }
    }

    private final class Scattering implements RedirectHandler {
        @Override
        public MadClass madClass() {
            return ECHO;
        }

        @Override
        public Placement place(MadPort port, Received request) {
            return switch (random.nextInt(3)) {
                case 0 -> Local.QP1;
                case 1 -> Local.OWN_QUEUE_PAIR;
                default -> new At(Address.gsi(fabric.lid(host(random.nextInt(HOSTS)))));
            };
        }
    }
}
