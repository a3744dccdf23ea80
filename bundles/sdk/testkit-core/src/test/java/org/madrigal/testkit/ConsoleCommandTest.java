package org.madrigal.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.api.status.Platform;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

class ConsoleCommandTest {
    private static final ProblemSource PROBLEMS = () -> List.of(
            new InstanceProblem(
                    InstanceProblem.Kind.BAD_SETTING, "org.madrigal.port~lab", "port\u001b.cfg", "bad-backlog"),
            new InstanceProblem(
                    InstanceProblem.Kind.UNKNOWN_SETTING, "org.madrigal.monitor", "monitor.cfg", "unknown key"),
            new InstanceProblem(InstanceProblem.Kind.FAILED_BUNDLE, "org.madrigal.core", "core.jar", "it failed"));

    private final CompletableFuture<String> work = new CompletableFuture<>();

    @Command(name = "test:wait")
    static final class Wait extends ConsoleCommand {
        @Override
        protected void run() throws Exception {
            Future<?> work = services(Future.class).get(0);
            Object result = await(work, () -> {
                services(Runnable.class).forEach(Runnable::run);
                return "working";
            });
            report(Map.of("name", result), () -> table(List.of("Name"), List.of(result), List::of));
        }
    }

    @Command(name = "short")
    static final class ShortRow extends ConsoleCommand {
        @Override
        protected void run() {
            table(List.of("URI", "Node"), List.of("ibsim:away"), List::of);
        }
    }

    @Test
    void aRowMayEndEarlyAsThatOfAPortThatIsNotOpenDoes() throws Exception {
        assertThat(new TestConsole().run(ShortRow.class, "")).contains("ibsim:away |");
    }

    @Command(name = "test:ports")
    static final class AsksForThePorts extends ConsoleCommand {
        @Option(names = "--fail")
        String failure;

        @Override
        protected void run() {
            services(Platform.class);
            if (failure != null) {
                throw new CommandFailure(failure);
            }
        }
    }

    @Test
    void aCommandWarnsOfTheSettingsOfTheServicesThatItAskedFor() throws InterruptedException {
        var console = new TestConsole(PROBLEMS);

        console.run(ShortRow.class, "");
        assertThat(console.errors()).isEmpty();

        console.run(AsksForThePorts.class, "");
        assertThat(console.errors()).isEqualTo("warning: port .cfg: bad-backlog\n");
    }

    @Test
    void theCauseOfAFailureIsNotSaidTwice() {
        var console = new TestConsole(PROBLEMS);

        assertThatThrownBy(() -> console.run(AsksForThePorts.class, "--fail bad-backlog"))
                .hasMessage("test:ports: bad-backlog");
        assertThat(console.errors()).isEmpty();
    }

    @Test
    void anInterruptCancelsTheWork() {
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> new TestConsole(work).run(Wait.class, "")).isInstanceOf(InterruptedException.class);
        assertThat(work).isCancelled();
    }

    @Test
    void progressIsShownAndErasedOnATerminal() throws Exception {
        Runnable finish = () -> work.complete("done");
        var console = new TestConsole(work, finish).onTerminal();

        console.run(Wait.class, "");

        assertThat(console.errors()).isEqualTo("\r\033[Kworking\r\033[K");
    }

    @Test
    void aFailureIsOneLineThatNamesItsCause() {
        work.completeExceptionally(new UncheckedIOException(new java.nio.file.NoSuchFileException("a\nb")));

        assertThatThrownBy(() -> new TestConsole(work).run(Wait.class, ""))
                .hasMessage("test:wait: a b: no such file or folder");
    }

    @Test
    void fabricTextCannotSteerATerminal() throws Exception {
        work.complete("\"é\"\033[2J\u009b\n!");

        assertThat(new TestConsole(work).run(Wait.class, "")).contains("\"é\" [2J  !");
        assertThat(new TestConsole(work).run(Wait.class, "--json"))
                .contains("\"\\\"\\u00E9\\\"\\u001B[2J\\u009B\\n!\"");
    }
}
