package org.madrigal.launcher.internal.client;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Request;

/** An instance's process that this launcher started. It ends when the launcher does, for whatever reason, unless kept. */
final class Instance {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(30);

    /** A process that a signal ended has this status plus the signal's number. */
    private static final int SIGNALLED = 128;

    /** The status after SIGTERM. */
    static final int TERMINATED = SIGNALLED + 15;

    private static final int LAST_SIGNAL = 64;

    private static volatile boolean launcherIsEnding;

    private final Process process;
    private final Home home;
    private final Thread hook;

    interface Cleanup {
        void run() throws IOException;
    }

    /** Starts the program in a session of its own, where the terminal's signals cannot cut short an orderly stop. */
    private Instance(List<String> program, Home home, Cleanup cleanup) throws IOException {
        List<String> command = new ArrayList<>(program);
        command.add(0, System.getProperty("madrigal.detach"));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(new File(home.toString()))
                .redirectInput(new File("/dev/null"))
                .redirectOutput(home.output().toFile())
                .redirectErrorStream(true);
        builder.environment().put("MADRIGAL_HOME", home.toString());
        // The C library would keep, for each of many threads, the most that the JVM's compiler ever took on it.
        builder.environment().putIfAbsent("MALLOC_ARENA_MAX", "2");
        process = builder.start();
        this.home = home;
        hook = new Thread(() -> {
            markLauncherEnding();
            try {
                stop(process.toHandle(), process::isAlive);
                cleanup.run();
            } catch (IOException | InterruptedException e) {
                System.err.println(Failure.line("cannot clean up " + home + ": " + e));
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /**
     * Starts an instance in a prepared home, and returns once its bundles run. If it gives up with the bundle cache of an
     * earlier run, it gets one more try with a new cache.
     *
     * @param cleanup runs when the launcher has ended the instance on its own way out
     */
    static Instance boot(Path distribution, Home home, Cleanup cleanup)
            throws IOException, InterruptedException, Failure {
        List<String> karaf =
                List.of(distribution.resolve("bin/karaf").toString(), "server", InstanceProcess.mark(home));
        BundleCache cache = home.cache();
        boolean cacheIsOld = cache.isComplete();
        Instance first = new Instance(karaf, home, cleanup);
        if (first.awaitBundles()) {
            return first;
        }
        if (!cacheIsOld || !first.gaveUp()) {
            throw first.endedWhileStarting();
        }
        first.keep();
        Path damaged = cache.setAside();
        Instance second = new Instance(karaf, home, cleanup);
        if (!second.awaitBundles()) {
            cache.putBack();
            throw second.endedWhileStarting();
        }
        System.err.println(Failure.line("warning: the bundle cache could not start, and was made afresh. Repeat any"
                + " bundle:install or feature:install; the old cache is " + damaged));
        return second;
    }

    /** Starts an instance that has no container, and does not wait for it. */
    static Instance bare(Path distribution, Home home, String port, Cleanup cleanup) throws IOException {
        home.prepareBare();
        return new Instance(BareJvm.command(distribution, port), home, cleanup);
    }

    /** Returns false if the instance ended first. */
    private boolean awaitBundles() throws IOException, InterruptedException, Failure {
        // The socket closes and opens again if a bundle beneath it restarts during the boot.
        while (true) {
            Optional<Connection> connection = Connection.await(home, process::isAlive, Connection.BOOT_LIMIT);
            if (connection.isEmpty()) {
                return false;
            }
            try (Connection open = connection.get()) {
                OptionalInt status = open.run(new Request(Request.Kind.AWAIT_BUNDLES, "/", List.of()));
                if (status.isPresent() && status.getAsInt() != 0) {
                    throw new Failure("the instance did not start; see " + home.log());
                }
                if (status.isPresent() && awaitBootGuard()) {
                    return true;
                }
            }
        }
    }

    /** The instance's BootGuard has the last word on the cache. On a full disk it can give none. */
    private boolean awaitBootGuard() throws InterruptedException {
        long start = System.nanoTime();
        while (home.mayBeBooting() && System.nanoTime() - start < Connection.ANSWER_LIMIT.toNanos()) {
            if (process.waitFor(10, TimeUnit.MILLISECONDS)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the process, which has ended, did so for a fault of its own other than its memory. */
    private boolean gaveUp() {
        int status = process.exitValue();
        boolean signalled = status > SIGNALLED && status <= SIGNALLED + LAST_SIGNAL;
        return status != 0 && status != OutOfMemory.EXIT_STATUS && !signalled;
    }

    private Failure endedWhileStarting() throws IOException {
        return home.endOfInstance("the instance ended while it was starting");
    }

    /** True after Ctrl-C, when an instance that goes away is no failure to report. */
    static boolean isLauncherEnding() {
        return launcherIsEnding;
    }

    private static void markLauncherEnding() {
        launcherIsEnding = true;
    }

    Connection connect() throws IOException, InterruptedException, Failure {
        Optional<Connection> connection = Connection.await(home, process::isAlive, Connection.BOOT_LIMIT);
        if (connection.isEmpty()) {
            throw endedWhileStarting();
        }
        return connection.get();
    }

    /** Lets the launcher end without stopping the instance or cleaning up. */
    void keep() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException signalled) {
            // The hook is running already, and ends the launcher.
        }
    }

    /** Returns the exit status. */
    int awaitEnd() throws InterruptedException {
        return process.waitFor();
    }

    void end() throws IOException, InterruptedException {
        stop(process.toHandle(), process::isAlive);
        keep();
    }

    /** Asks the instance to stop, so that drivers take leave of their peers, and kills it if it does not. */
    static void stop(ProcessHandle process, Liveness instance) throws IOException, InterruptedException {
        process.destroy();
        long start = System.nanoTime();
        while (instance.isAlive()) {
            if (System.nanoTime() - start > STOP_LIMIT.toNanos() && process.destroyForcibly()) {
                System.err.println(Failure.line("killed the instance after " + STOP_LIMIT.toSeconds() + " s"));
                start = System.nanoTime();
            }
            Thread.sleep(10);
        }
    }
}
