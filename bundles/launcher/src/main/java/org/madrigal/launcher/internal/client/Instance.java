package org.madrigal.launcher.internal.client;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.madrigal.launcher.internal.control.Failure;

/** A Karaf process that this launcher started. It ends when the launcher does, for whatever reason, unless kept. */
final class Instance {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(30);

    private static volatile boolean launcherIsEnding;

    private final Process process;
    private final Home home;
    private final Thread hook;

    interface Cleanup {
        void run() throws IOException;
    }

    private Instance(Process process, Home home, Cleanup cleanup) {
        this.process = process;
        this.home = home;
        hook = new Thread(() -> {
            markLauncherEnding();
            try {
                end();
                cleanup.run();
            } catch (IOException | InterruptedException e) {
                System.err.println(Failure.line("cannot clean up " + home + ": " + e));
            }
        });
    }

    /** Starts Karaf in a session of its own, where the terminal's signals cannot cut short an orderly stop. */
    static Instance launch(Path distribution, Home home, Cleanup cleanup) throws IOException {
        String karaf = distribution.resolve("bin/karaf").toString();
        ProcessBuilder builder = new ProcessBuilder(System.getProperty("madrigal.detach"), karaf, "server")
                .redirectInput(new File("/dev/null"))
                .redirectOutput(home.output().toFile())
                .redirectErrorStream(true);
        builder.environment().put("MADRIGAL_HOME", home.toString());
        Instance instance = new Instance(builder.start(), home, cleanup);
        Runtime.getRuntime().addShutdownHook(instance.hook);
        return instance;
    }

    /** True after Ctrl-C, when an instance that goes away is no failure to report. */
    static boolean isLauncherEnding() {
        return launcherIsEnding;
    }

    private static void markLauncherEnding() {
        launcherIsEnding = true;
    }

    Connection connect() throws IOException, InterruptedException, Failure {
        return Connection.await(home, process::isAlive)
                .orElseThrow(() -> new Failure("the instance ended while it was starting; see " + home.log()));
    }

    void keep() {
        Runtime.getRuntime().removeShutdownHook(hook);
    }

    void end() throws InterruptedException {
        stop(process.toHandle());
    }

    /** Asks Karaf to stop, so that drivers take leave of their peers, and kills it if it does not. */
    static void stop(ProcessHandle process) throws InterruptedException {
        process.destroy();
        long start = System.nanoTime();
        // An ended process that nobody has reaped, as in a container with no init, is alive but has no command.
        while (process.isAlive() && process.info().command().isPresent()) {
            if (System.nanoTime() - start > STOP_LIMIT.toNanos() && process.destroyForcibly()) {
                System.err.println(Failure.line("killed the instance after " + STOP_LIMIT.toSeconds() + " s"));
                start = System.nanoTime();
            }
            Thread.sleep(10);
        }
    }
}
