package org.madrigal.shell.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Command;

class ConsoleCommandTest {
    private final CompletableFuture<String> work = new CompletableFuture<>();

    @Command(name = "wait")
    static final class Wait extends ReportCommand {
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
    static final class ShortRow extends ReportCommand {
        @Override
        protected void run() {
            table(List.of("URI", "Node"), List.of("ibsim:away"), List::of);
        }
    }

    @Test
    void aRowMayEndEarlyAsThatOfAPortThatIsNotOpenDoes() throws Exception {
        assertThat(new TestConsole().run(ShortRow.class, "")).contains("ibsim:away |");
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
                .hasMessage("internal:wait: a b: no such file or folder");
    }

    @Test
    void fabricTextCannotSteerATerminal() throws Exception {
        work.complete("\"é\"\033[2J\u009b\n!");

        assertThat(new TestConsole(work).run(Wait.class, "")).contains("\"é\" [2J  !");
        assertThat(new TestConsole(work).run(Wait.class, "--json"))
                .contains("\"\\\"\\u00E9\\\"\\u001B[2J\\u009B\\n!\"");
    }
}
