package org.madrigal.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A program started by a test. Its output goes to files, so it never blocks, and it ends with the tests at the latest. */
public final class Child implements AutoCloseable {
    /** Only a hung program should meet this limit, even on a busy machine. */
    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("madrigal.patience", 300));

    private static final Set<Child> RUNNING = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> RUNNING.forEach(Child::close)));
    }

    private final List<String> command;
    private final Process process;
    private final Path out;
    private final Path err;

    /** Starts the program, whose folder must be set: its output files are made there. */
    public Child(ProcessBuilder builder) {
        command = List.copyOf(builder.command());
        try {
            Path logs = Files.createDirectories(builder.directory().toPath().resolve("output"));
            out = Files.createTempFile(logs, Path.of(command.get(0)).getFileName() + "-", ".out");
            err = Path.of(out + ".err");
            process = builder.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        RUNNING.add(this);
    }

    /** Runs a program to its end. */
    public static Outcome run(ProcessBuilder builder) {
        return new Child(builder).finish();
    }

    public String out() {
        return read(out);
    }

    public String err() {
        return read(err);
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** Writes to the program's standard input. */
    public void type(String text) {
        try {
            process.getOutputStream().write(text.getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(toString(), e);
        }
    }

    /** Waits for something that the program should bring about, and fails at once if it ends without. */
    public void awaitThat(String what, Callable<Boolean> condition) {
        await(what)
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(PATIENCE)
                .until(() -> {
                    boolean ended = !process.isAlive();
                    boolean met = condition.call();
                    if (ended && !met) {
                        throw new AssertionError("Ended before " + what + ": " + this);
                    }
                    return met;
                });
    }

    public void awaitOutput(String text) {
        awaitThat("printing " + text, () -> out().contains(text));
    }

    /** Closes the program's input and waits for its end. */
    public Outcome finish() {
        try {
            process.getOutputStream().close();
            if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                throw new AssertionError("Did not end: " + this);
            }
            return new Outcome(process.exitValue(), out(), err());
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(toString(), e);
        } finally {
            close();
        }
    }

    /** Kills the program and what it started. */
    @Override
    public void close() {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        descendants.forEach(ProcessHandle::destroyForcibly);
        RUNNING.remove(this);
    }

    @Override
    public String toString() {
        return command + ", with output in " + out + " and standard error:\n" + err();
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
