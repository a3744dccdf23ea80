package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.madrigal.api.ForwardingPort;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.Request;
import org.madrigal.api.agent.PortListener;
import org.madrigal.client.discovery.internal.DirectedDiscovery;
import org.madrigal.client.discovery.internal.DiscoveringResolver;
import org.madrigal.client.discovery.internal.MappedFinder;
import org.madrigal.embedded.Madrigal;
import org.madrigal.itests.kernel.vhca.Fabric;
import org.madrigal.itests.kernel.vhca.FabricCalls;
import org.madrigal.itests.kernel.vhca.Trait;
import org.madrigal.itests.support.Child;
import org.madrigal.testkit.TestConsole;
import org.madrigal.wire.Lid;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.pm.PortCounters;

/** One test's virtual InfiniBand adapters in the guest, the fabric that they are on, and Madrigal through the embedded API. */
final class IbLab implements AutoCloseable {
    /** 16 hosts and 20 switches. The built-in SM is on host-00001. */
    static final String FAT_TREE = "sim:fat-tree?k=4";
    /** The host's JVM runs in the folder of this module. */
    static final String TWO_RAILS = "sim:src/test/resources/kernel/two-rails.net";

    static final String DEVICE = "vhca0";
    /** In a fat tree, the node whose place the guest takes, and one in another pod. */
    static final String GUEST = "host-00003";

    static final String FAR = "host-00016";
    /** For stock tools and commands, so that a busy machine does not look like loss. */
    static final String TIMEOUT = " -t 60000 ";

    private static final Path CALLS = Path.of("/dev/fabric-calls");

    final Fabric fabric;

    private final Lab lab = new Lab();
    private int lastMark;

    IbLab() throws IOException {
        if (Files.notExists(CALLS)) {
            lab.run("sh /vhca.sh");
        }
        var calls = new RandomAccessFile(CALLS.toFile(), "rw");
        fabric = FabricCalls.through(calls);
        lab.afterwards(calls);
        lab.afterwards(fabric::close);
    }

    /** Puts the guest's one adapter in the place of {@link #GUEST}. */
    void join(String uri, Trait... traits) {
        fabric.open(uri);
        fabric.addAdapter(DEVICE, GUEST, traits);
    }

    Madrigal open(String uri) {
        try {
            Madrigal madrigal = Madrigal.open(uri);
            lab.afterwards(madrigal);
            return madrigal;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Lid lid(String node) {
        return Lid.of(fabric.lid(node));
    }

    /** Asks a node for its counters, and checks that it was that node which answered. */
    void assertReaches(Madrigal madrigal, String node) {
        int mark = ++lastMark;
        fabric.setCounter(node, 1, Counter.SYMBOL_ERRORS, mark);
        PortCounters read = ask(madrigal, Request.get(PortCounters.ofPort(1)).to(lid(node)));
        assertThat(read.get(PortCounters.SYMBOL_ERRORS)).isEqualTo(mark);
    }

    /** Starts a program, whose words are separated by spaces. */
    Child start(String line) {
        return lab.start(line);
    }

    String run(String line) {
        return lab.run(line);
    }

    void afterwards(AutoCloseable repair) {
        lab.afterwards(repair);
    }

    static <T> T ask(Madrigal madrigal, Request<T> request) {
        return Lab.result(madrigal.port().send(request.within(Lab.PATIENCE).retries(0)));
    }

    /** The port, for a client whose own timeouts a busy machine could meet. */
    static MadPort patient(Madrigal madrigal) {
        return new PatientPort(madrigal.port());
    }

    static LocalPort local(Madrigal madrigal) {
        return madrigal.port().local().orElseThrow();
    }

    /** The port's events, from now on. */
    static List<PortEvent> events(Madrigal madrigal) {
        List<PortEvent> events = new CopyOnWriteArrayList<>();
        madrigal.deploy((PortListener) (port, event) -> events.add(event));
        return events;
    }

    /** The first character device of {@link #DEVICE} that a class of sysfs lists, such as /dev/infiniband/umad2. */
    static Path deviceFile(String sysfsClass, String prefix) throws IOException {
        try (var nodes = Files.newDirectoryStream(Path.of("/sys/class", sysfsClass), prefix + "*")) {
            for (Path node : nodes) {
                if (Files.readString(node.resolve("ibdev")).strip().equals(DEVICE)) {
                    return Path.of("/dev/infiniband").resolve(node.getFileName());
                }
            }
        }
        throw new AssertionError(DEVICE + " has no device in " + sysfsClass);
    }

    static TestConsole console(Madrigal madrigal) {
        var finder = new MappedFinder("");
        return new TestConsole(
                madrigal.platform(),
                madrigal.port(),
                madrigal.sa(),
                madrigal.performance(),
                madrigal.discovery(),
                finder,
                new DiscoveringResolver(new DirectedDiscovery(), finder));
    }

    @Override
    public void close() throws Exception {
        lab.close();
        assertThat(lab.run("dmesg --read-clear"))
                .as("stack traces in the kernel's log")
                .doesNotContain("[vhca]");
    }

    private static final class PatientPort extends ForwardingPort {
        PatientPort(MadPort port) {
            super(port);
        }

        @Override
        protected MadPort around(MadPort other) {
            return new PatientPort(other);
        }

        @Override
        public <T> CompletableFuture<T> send(Request<T> request) {
            return super.send(request.within(Lab.PATIENCE));
        }
    }
}
