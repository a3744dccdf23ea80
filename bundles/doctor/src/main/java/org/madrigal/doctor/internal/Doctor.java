package org.madrigal.doctor.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.driver.verbs.internal.abi.LibUmad;
import org.madrigal.driver.verbs.internal.abi.LibVerbs;
import org.madrigal.embedded.Madrigal;
import org.madrigal.runtime.internal.log.Causes;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The program's options, and the order of its checks. */
@Command(
        name = "madrigal doctor",
        description =
                "Say whether this host and its fabric can be managed, and what to do if not. Exits with 1 if not. It changes nothing.")
public final class Doctor implements Callable<Integer> {
    @Option(
            names = "--port",
            paramLabel = "<uri>",
            description = "The port to try. Default: the one that verbs: opens.")
    private @Nullable String uri;

    @Option(
            names = {"-t", "--timeout"},
            paramLabel = "<ms>",
            description = "How long each of three tries waits. Default: 1000.")
    private int timeoutMillis = 1000;

    @Option(names = "--json", description = "Print JSON for a bug report. It holds no key.")
    private boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    @SuppressWarnings("UnusedVariable") // picocli acts on it.
    private boolean help;

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    public static void main(String[] arguments) {
        // Each warning of a driver is in a result too.
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
        System.exit(new CommandLine(new Doctor()).setExpandAtFiles(false).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        if (timeoutMillis < 1) {
            throw new CommandLine.ParameterException(
                    Objects.requireNonNull(spec).commandLine(), "--timeout must be at least 1");
        }
        Diagnosis diagnosis = examine(
                Path.of("/"), Path.of(System.getProperty("madrigal.home")), uri, Duration.ofMillis(timeoutMillis));
        System.out.println(json ? diagnosis.json() : diagnosis.text());
        return diagnosis.fit() ? 0 : 1;
    }

    /** A simulated port needs nothing of the host. */
    static Diagnosis examine(Path root, Path home, @Nullable String named, Duration timeout) {
        var host = new HostChecks(root);
        List<Result> results = new ArrayList<>(
                named == null || named.startsWith("verbs:") ? host.run(LibUmad::load, LibVerbs::load) : List.of());
        boolean usable = results.stream().noneMatch(Result::hasFailed);
        var keys = new Keys(home.resolve("etc"));
        results.add(keys.check());
        String chosen = Objects.requireNonNullElse(named, "verbs:");
        if (!usable) {

            return Diagnosis.of(chosen, host.adapters(), withoutAPort(results));
        }
        try {
            chosen = named != null ? named : host.defaultUri(home);
            try (Madrigal madrigal = Madrigal.open(chosen)) {
                results.addAll(new PortChecks(madrigal.port(), keys, timeout).run());
            }
        } catch (IOException e) {
            results.add(Result.failed(
                    "port", Causes.describe(e), "Mend what the message names, or choose another port with --port."));
            return Diagnosis.of(chosen, host.adapters(), withoutAPort(results));
        }
        return Diagnosis.of(chosen, host.adapters(), results);
    }

    private static List<Result> withoutAPort(List<Result> done) {
        String[] left = Stream.of("port", "partition", "smp", "sm", "pm", "sa")
                .filter(check ->
                        done.stream().noneMatch(result -> result.check().equals(check)))
                .toArray(String[]::new);
        return PortChecks.skipping(done, "no port can be opened", left);
    }
}
