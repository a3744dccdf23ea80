package org.madrigal.itests.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.madrigal.itests.peers.Ibsim;
import org.madrigal.itests.peers.OpenSm;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.TestBundle;
import org.osgi.framework.BundleActivator;

/** The instance that is soaked and its three ports: the embedded fabric, an ibsim that stays and one that comes and goes. */
final class Subject implements AutoCloseable {
    private static final String SIM = "sim:fat-tree?k=4&node=host-00001&delay=1ms";
    private static final Path NET = Folders.CHECKOUT.resolve("itests/src/test/resources/soak.net");
    private static final Path ASSEMBLY = Folders.CHECKOUT.resolve("karaf-assembly/target/assembly");

    /** Updating these closes a port, or ends the console line that does it. The load must outlive the swaps. */
    private static final Pattern NEVER_SWAPPED = Pattern.compile(
            "org\\.madrigal\\.(wire|api|runtime|core|topology|launcher|driver\\..*|native\\..*|.*\\.(Load|CountingLoad|Sampler|Refresher|PlantedLeak))");

    final Madrigal madrigal = Madrigal.inNewHome().withBackgroundSweeps();

    private final Ibsim steady = Ibsim.start(NET);
    private final OpenSm steadySm = OpenSm.start(steady);
    private final String steadyUri = steady.portUri() + "?node=host-1&agents=on";
    private final int httpPort = freePort();
    private Ibsim restarted = Ibsim.start(NET);
    private OpenSm restartedSm = OpenSm.start(restarted);
    private int restarts;

    Subject() throws IOException {
        madrigal.configure("org.madrigal.monitor.cfg", "intervalSeconds = 2\n");
        ProcessBuilder start = madrigal.command("start", "--http-port", Integer.toString(httpPort));
        for (String port : List.of(SIM, steadyUri, restarted.portUri() + "?node=host-1")) {
            start.command().addAll(List.of("--port", port));
        }
        // So that a collection empties the caches of soft references, which would pass for a leak.
        start.environment().compute("JAVA_OPTS", (name, options) -> options + " -XX:SoftRefLRUPolicyMSPerMB=0");
        Child.run(start).successfulOutput();
        madrigal.output(
                "bundle:install -s " + ASSEMBLY.resolve("examples/greeter.jar").toUri(),
                "bundle:install -s "
                        + ASSEMBLY.resolve("examples/pma-redirect.jar").toUri());
        install(Mirrors.class);
        install(Refresher.class);
        madrigal.output("bundle:install " + TestBundle.of(Sampler.class).toUri());
    }

    URI url(String route) {
        return URI.create("http://127.0.0.1:" + httpPort + route);
    }

    void install(Class<? extends BundleActivator> bundle) throws IOException {
        madrigal.output("bundle:install -s " + TestBundle.of(bundle).toUri());
    }

    List<String> swappableBundles() {
        return Pattern.compile("org\\.madrigal\\.\\S+")
                .matcher(madrigal.output("bundle:list -s -t 0 --no-format"))
                .results()
                .map(name -> name.group())
                .filter(NEVER_SWAPPED.asMatchPredicate().negate())
                .sorted()
                .toList();
    }

    /**
     * Pulls or plugs a host's cable on the embedded fabric and on the steady ibsim. Then puts the HTTP routes, the console,
     * the clients and the monitor to work, since idle code leaks nothing. Then updates the bundles, each with a refresh:
     * without one, OSGi keeps the old version of a bundle that others import.
     */
    void round(boolean plugged, List<String> bundles) {
        steady.console((plugged ? "ReLink" : "Unlink") + " \"host-3\"[1]");
        for (String route : List.of("/metrics", "/")) {
            assertThat(Http.get(url(route)).statusCode()).as(route).isEqualTo(200);
        }
        String onSim = " -C '" + SIM + "' ";
        Stream<String> work = Stream.of(
                "sim:link " + Load.FLAPPED_HOST + (plugged ? " 1 up" : " 1 down"),
                "mad:capture" + onSim + "--force soak.pcap",
                "ibnetdiscover" + onSim,
                "perfquery" + onSim + "-x",
                "saquery" + onSim + "NodeRecord",
                "fabric:sweep" + onSim,
                "mad:capture --stop");
        Stream<String> updates = bundles.stream()
                .flatMap(bundle -> Stream.of(update(bundle), "bundle:restart " + Refresher.class.getName()));
        madrigal.output(Stream.concat(work, updates).toArray(String[]::new));
    }

    /** From its jar, as a new version comes. Karaf's resolver keeps a session for each {@code mvn:} URL that it reads. */
    private static String update(String bundle) {
        String version = System.getProperty("madrigal.version");
        Path jar = ASSEMBLY.resolve("system/org/madrigal/%1$s/%2$s/%1$s-%2$s.jar".formatted(bundle, version));
        return "bundle:update --raw " + bundle + (Files.exists(jar) ? " " + jar.toUri() : "");
    }

    void killIbsim() {
        restarted.close();
        restartedSm.close();
    }

    void restartIbsim() {
        restarted = Ibsim.start(NET, restarted.socketName());
        restartedSm = OpenSm.start(restarted);
        restarts++;
    }

    void sample() {
        madrigal.output("bundle:start " + Sampler.class.getName(), "bundle:stop " + Sampler.class.getName());
    }

    /** How often each port has been opened, once all are open. */
    List<Integer> opens() {
        String ports = await().atMost(Child.PATIENCE)
                .until(() -> madrigal.output("mad:ports --json"), json -> !json.contains("\"state\" : \"down\""));
        return Pattern.compile("\"opens\" : (\\d+)")
                .matcher(ports)
                .results()
                .map(opens -> Integer.parseInt(opens.group(1)))
                .toList();
    }

    int restarts() {
        return restarts;
    }

    List<String> data(String file) throws IOException {
        return Files.readAllLines(madrigal.home().resolve("data").resolve(file));
    }

    @Override
    public void close() {
        madrigal.close();
        steadySm.close();
        steady.close();
        killIbsim();
    }

    /** Port 0 would give the server another port with each of its updates. */
    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
