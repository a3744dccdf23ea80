package org.madrigal.console.fabric.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Snapshot;
import org.madrigal.monitor.Subnet;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.wire.Printable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "fabric:check",
        description =
                "Run every check of cabling, structure, counters and routes, and give a verdict. Exits with 1 unless it is a pass.")
public final class CheckCommand extends WatchingCommand {
    private static final String OUTPUT = "-";

    @Option(
            names = "--fail-on",
            paramLabel = "<severity>",
            description = "The least severity that fails: one of ${COMPLETION-CANDIDATES}. Default: warning.")
    private Finding.Severity failOn = Finding.Severity.WARNING;

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "<count>",
            description = "Show so many findings of each cause; 0 for all, with their effects. Default: 2.")
    private int limit = 2;

    @Option(
            names = "--csv",
            arity = "0..1",
            fallbackValue = OUTPUT,
            paramLabel = "<file>",
            description = "Write a row for each cable to touch to the file, or else print only that.")
    private @Nullable Path csv;

    @Option(
            names = "--html",
            arity = "0..1",
            fallbackValue = OUTPUT,
            paramLabel = "<file>",
            description = "Write the whole report as one page to the file, or else print only that.")
    private @Nullable Path html;

    @Override
    void execute() throws Exception {
        long printed = Stream.of(csv, html).filter(CheckCommand::isOutput).count();
        if (printed + (json() ? 1 : 0) > 1) {
            throw new CommandFailure("only one of --json, --csv and --html can be printed; give the others a file");
        }
        requireWritable(csv, CableSheet.START);
        requireWritable(html, AcceptancePage.START);
        if (csv != null && html != null && csv.normalize().equals(html.normalize())) {
            throw new CommandFailure("--csv and --html each need a file of their own");
        }
        Subnet subnet = subnet();
        watch(subnet);
        Snapshot sweep = sweep(subnet.check());
        Verdict verdict = Verdict.of(failOn, subnet, sweep);
        Acceptance result = Acceptance.of(verdict, subnet, sweep);
        if (printed == 0) {
            report(
                    result,
                    () -> AcceptanceText.lines(result, limit).forEach(line -> out().println(Printable.of(line))));
        }
        if (csv != null) {
            write(csv, CableSheet.of(result, sweep.topology()));
        }
        if (html != null) {
            write(html, AcceptancePage.of(result));
        }
        exitStatus(verdict == Verdict.PASS ? 0 : 1);
    }

    private static boolean isOutput(@Nullable Path file) {
        return file != null && file.endsWith(OUTPUT);
    }

    /** Before a long watch, and so that a cabling sheet that was given by mistake is not lost. */
    private void requireWritable(@Nullable Path file, String start) throws IOException {
        if (file == null || isOutput(file)) {
            return;
        }
        requireAdmin("writing " + file);
        Path folder = file.toAbsolutePath().resolveSibling("");
        if (!Files.isDirectory(folder)) {
            throw new CommandFailure(folder + ": no such folder");
        }
        if (Files.isDirectory(file) || (Files.isRegularFile(file) && !startsAs(file, start))) {
            throw new CommandFailure(file + " is there, and is no earlier output of this command: name another file");
        }
    }

    private static boolean startsAs(Path file, String start) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return start.startsWith(new String(in.readNBytes(start.length()), StandardCharsets.UTF_8));
        }
    }

    private void write(Path file, String text) {
        if (isOutput(file)) {
            out().print(text);
            return;
        }

        try {
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new CommandFailure(
                    "cannot write " + file + ": " + Causes.describe(e).replace(file + ": ", ""));
        }
    }
}
