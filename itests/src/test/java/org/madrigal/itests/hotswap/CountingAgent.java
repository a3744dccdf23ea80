package org.madrigal.itests.hotswap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.madrigal.api.MadPort;
import org.madrigal.api.Received;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Payload;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/**
 * Runs inside the distribution as a component: counts the Sets that it and its predecessors have run, and answers with
 * that count and its build. {@link CountingJar} packs it, with a fault or without.
 */
public final class CountingAgent implements MadAgent {
    static final String BUILD = "Test-Build";
    static final String FAULT = "Test-Fault";

    /** The fault of an activator that waits, even when interrupted, for the system property of this name. */
    static final String HANG = "HANG";

    /** A file in an imported package, which names a fault as the header does. */
    static final String LIBRARY_FAULT = "org/example/library/fault";

    static final int CLASS = 0x37;
    static final int OUI = 0x02CAFE;
    static final int ATTRIBUTE = 0x10;

    private final Plan plan;
    private long sets;

    public CountingAgent(BundleContext context) {
        plan = new Plan(context);
        plan.failIn("COMPONENT");
    }

    @Override
    public Routes routes() {
        plan.failIn("ROUTES");
        return Routes.of(MadClass.vendor(CLASS, OUI))
                .onGet(ATTRIBUTE, exchange -> answer(exchange, sets))
                .onSet(ATTRIBUTE, exchange -> answer(exchange, ++sets));
    }

    /** It keeps nothing, so that a test notices state that was not given back. */
    @Override
    public Optional<Payload> handOver() {
        Payload state =
                Payload.wrap(ByteBuffer.allocate(Long.BYTES).putLong(sets).array());
        sets = 0;
        return Optional.of(state);
    }

    /** Slow, so that senders retry during the hand-over. */
    @Override
    public void takeOver(Payload state) {
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        plan.failIn("TAKE_OVER");
        sets = ByteBuffer.wrap(state.toByteArray()).getLong();
    }

    private void answer(Exchange exchange, long count) {
        exchange.reply(Payload.wrap((count + " " + plan.build + " ").getBytes(UTF_8)));
    }

    /** The bundle's activator. */
    public static final class Activator implements BundleActivator {
        @Override
        public void start(BundleContext context) {
            var plan = new Plan(context);
            plan.failIn("ACTIVATOR");
            while (plan.fault.equals(HANG) && System.getProperty(HANG) == null) {
                Thread.interrupted();
                LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            }
        }

        @Override
        public void stop(BundleContext context) {}
    }

    /** Sends the agent's class to a queue pair of its own. */
    public static final class Handler implements RedirectHandler {
        private final Plan plan;

        public Handler(BundleContext context) {
            plan = new Plan(context);
            plan.failIn("COMPONENT");
        }

        @Override
        public MadClass madClass() {
            plan.failIn("ROUTES");
            return MadClass.vendor(CLASS, OUI);
        }

        @Override
        public Placement place(MadPort port, Received request) {
            return Local.OWN_QUEUE_PAIR;
        }
    }

    private record Plan(String build, String fault) {
        Plan(BundleContext context) {
            this(
                    context.getBundle().getHeaders().get(BUILD),
                    context.getBundle().getHeaders().get(FAULT));
        }

        private static String libraryFault() {
            try (InputStream file = Plan.class.getResourceAsStream("/" + LIBRARY_FAULT)) {
                return file == null ? "" : new String(file.readAllBytes(), UTF_8);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        void failIn(String place) {
            if (fault.equals(place) || libraryFault().equals(place)) {
                throw new IllegalStateException("planted in build " + build);
            }
        }
    }
}
