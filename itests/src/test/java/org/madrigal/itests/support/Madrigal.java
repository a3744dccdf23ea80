package org.madrigal.itests.support;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The real distribution with a home of its own, driven through the launcher as a user drives it. */
public final class Madrigal implements AutoCloseable {
    /** In every call's JAVA_OPTS, where {@code --http-port} overrides it. */
    public static final String NO_HTTP = "-Dmadrigal.http.port=off";

    private static final Path LAUNCHER = Folders.CHECKOUT.resolve("karaf-assembly/target/assembly/bin/madrigal");
    private static final Map<List<String>, Madrigal> SHARED = new HashMap<>();
    private static final Set<Madrigal> OPEN = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(Madrigal::close)));
    }

    private final List<String> launcher;
    private final Path folder;
    private URI url;
    private boolean backgroundSweeps;

    /** A test's instance lives too briefly to repay the second compiler. */
    private String jvmOptions = "-XX:TieredStopAtLevel=1";

    /** Runs {@code launcher} in {@code folder}, with the home inside it. */
    public Madrigal(List<String> launcher, Path folder) {
        this.launcher = launcher;
        this.folder = folder;
        OPEN.add(this);
    }

    /** A new home with nothing running in it. */
    public static Madrigal inNewHome() {
        return new Madrigal(List.of(LAUNCHER.toString()), Folders.scratch("madrigal"));
    }

    /**
     * The one running instance that all tests share for these ports: for none, on the demo fabric. A boot takes
     * seconds, so prefer this, leave it as it was found, and do not close it.
     */
    public static synchronized Madrigal shared(String... ports) {
        return SHARED.computeIfAbsent(List.of(ports), key -> inNewHome().start(ports));
    }

    /** Lets the monitor sweep by itself, as a user's does. Otherwise tests would count its MADs with their own. */
    public Madrigal withBackgroundSweeps() {
        backgroundSweeps = true;
        return this;
    }

    /** Gives the JVM these options and otherwise its defaults, as a user's instance has them. */
    public Madrigal withJvmOptions(String... options) {
        jvmOptions = String.join(" ", options);
        return this;
    }

    /** Starts the instance, and returns once its ports are open. It has no HTTP server. */
    public Madrigal start(String... ports) {
        start(List.of("start"), ports);
        return this;
    }

    /** Starts the instance with an HTTP server on a free loopback port, which {@link #url} gives. */
    public Madrigal startWithHttp(String... ports) {
        String announcement = start(List.of("start", "--http-port", "0"), ports);
        url = URI.create(announcement.substring(announcement.indexOf("http://")).strip());
        return this;
    }

    /** Where a route such as {@code /metrics} is. */
    public URI url(String route) {
        return url.resolve(route);
    }

    private String start(List<String> call, String... ports) {
        List<String> arguments = new ArrayList<>(call);
        for (String port : ports) {
            arguments.addAll(List.of("--port", port));
        }
        return run(arguments.toArray(String[]::new)).successfulOutput();
    }

    /** Runs console lines on the instance. */
    public Outcome exec(String... lines) {
        ProcessBuilder builder = command("exec");
        builder.command().addAll(List.of(lines));
        return Child.run(builder);
    }

    /** The output of console lines that must succeed. */
    public String output(String... lines) {
        return exec(lines).successfulOutput();
    }

    /** Calls the launcher with any arguments. */
    public Outcome run(String... arguments) {
        return Child.run(command(arguments));
    }

    /** A call of the launcher, to adjust or to run as a {@link Child}. */
    public ProcessBuilder command(String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(launcher)).directory(folder.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("MADRIGAL_HOME", home().toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        // With an owner, the instance ends even if the tests are killed.
        long tests = ProcessHandle.current().pid();
        String sweeps = backgroundSweeps ? "" : " -Dmadrigal.monitor.background=false";
        builder.environment().put("JAVA_OPTS", NO_HTTP + sweeps + " " + jvmOptions + " -Dmadrigal.owner.pid=" + tests);
        return builder;
    }

    /** The folder that the launcher is called in. */
    public Path folder() {
        return folder;
    }

    public Path home() {
        return folder.resolve("its home");
    }

    /** Writes a file of etc/, before the start or after it. */
    public Path configure(String name, String content) throws IOException {
        return Files.writeString(Files.createDirectories(home().resolve("etc")).resolve(name), content);
    }

    /** Puts a jar into deploy/ under a name, in one step, replacing any that is there. */
    public Path deploy(Path jar, String name) throws IOException {
        Path deploy = Files.createDirectories(home().resolve("deploy"));
        return Files.move(Files.copy(jar, folder.resolve(name)), deploy.resolve(name), ATOMIC_MOVE);
    }

    public String log() throws IOException {
        return Files.readString(home().resolve("log/karaf.log"));
    }

    /** The running instance's JVM. */
    public ProcessHandle process() throws IOException {
        long pid = Long.parseLong(Files.readString(home().resolve("data/pid")));
        return ProcessHandle.of(pid).orElseThrow();
    }

    /** Stops the instance, if it runs. */
    @Override
    public void close() {
        // Not as a Child, which the end of the tests would kill.
        try {
            command("stop")
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new AssertionError("Cannot stop " + home(), e);
        }
        OPEN.remove(this);
    }
}
