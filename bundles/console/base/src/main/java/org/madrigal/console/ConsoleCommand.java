package org.madrigal.console;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.karaf.shell.support.table.ShellTable;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Printable;
import org.osgi.annotation.versioning.ConsumerType;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Option;

/**
 * A console command: it parses, asks a service and prints. Publish it with prototype scope, so that each run has a new
 * instance, whose fields picocli fills. The name in picocli's {@code @Command} is the scope, a colon and the name.
 *
 * <p>Numbers may be decimal, hexadecimal or octal. A field may also be a LID, which in a {@link PortCommand} takes a name too, or a
 * GUID, GID, directed route, enum or path.
 * Giving a path needs the admin role. Whatever {@link #run} throws becomes one line of error and a status other than 0.
 */
@ConsumerType
public abstract class ConsoleCommand {
    private static final long PROGRESS_MILLIS = 250;
    private static final String ERASE_LINE = "\r\u001b[K";

    @Option(names = "--json", description = "Print JSON instead of text.")
    private boolean json;

    private @Nullable Invocation invocation;
    private Consumer<Class<?>> onLookup = type -> {};
    private int status;

    /** Does the command's work, once its fields are filled. */
    protected abstract void run() throws Exception;

    /** Objects with further {@code @Option} fields, or picocli's {@code CommandSpec}s. Where a name is taken, the command's own option keeps it. */
    protected List<Object> sharedOptions() {
        return List.of();
    }

    /** What Tab offers for an option's value or a parameter. Services can be used; the fields are not filled. */
    protected List<String> candidates(ArgSpec argument) {
        List<String> values = new ArrayList<>();
        Optional.ofNullable(argument.completionCandidates()).ifPresent(fixed -> fixed.forEach(values::add));
        return values;
    }

    /** Buffered UTF-8, flushed before each wait. Text from a fabric goes through {@link Printable#of} first. */
    public final PrintStream out() {
        return invocation().out();
    }

    /** Whether {@code --json} was given. */
    public final boolean json() {
        return json;
    }

    /** Prints the data (attributes, records, maps, lists, numbers and text) as JSON if that was asked for, or else runs {@code text}. */
    protected final void report(Object data, Runnable text) {
        printJson(data);
        if (!json) {
            text.run();
        }
    }

    /** For a command whose text comes bit by bit: prints a bit, unless JSON was asked for. */
    public final void printText(String text) {
        if (!json) {
            out().print(text);
        }
    }

    /** Ends such a command: prints the data if JSON was asked for. */
    protected final void printJson(Object data) {
        if (json) {
            out().println(Json.of(data));
        }
    }

    /** Prints a row for each item. Cells are made safe for a terminal, and a null or missing one is left empty. */
    protected final <T> void table(List<String> headings, Collection<T> items, Function<T, List<?>> cells) {
        ShellTable table = new ShellTable().forceAscii();
        headings.forEach(table::column);
        for (T item : items) {
            List<?> row = cells.apply(item);
            Object[] texts = new Object[headings.size()];
            Arrays.setAll(texts, i -> i < row.size() ? Printable.of(Objects.toString(row.get(i), "")) : "");
            table.addRow().addContent(texts);
        }
        table.print(out());
    }

    /** One line on the error stream. */
    public final void warn(String message) {
        out().flush();
        invocation().err().println(Printable.of(message));
        invocation().err().flush();
    }

    /** Ends with this status but no error line, after a partial result that has said what is missing. */
    protected final void exitStatus(int code) {
        status = code;
    }

    /** The highest ranking service of a type. The command fails if none has come after a few seconds. */
    public final <S> S service(Class<S> type) throws InterruptedException {
        onLookup.accept(type);
        return invocation()
                .awaitService(type)
                .orElseThrow(() ->
                        new CommandFailure("the " + type.getSimpleName() + " service is not running; see bundle:list"));
    }

    protected final <S> List<S> services(Class<S> type) {
        onLookup.accept(type);
        return invocation().services(type);
    }

    /** Call it before anything is changed. {@code action} reads on in "... needs the admin role". */
    protected final void requireAdmin(String action) {
        if (!isAdmin()) {
            throw new CommandFailure(action + " needs the admin role");
        }
    }

    /** Waits for the work, and cancels it on Ctrl-C. Its failure is thrown as it is if unchecked, so it can be caught. */
    public final <T> T await(Future<T> work) throws InterruptedException {
        return await(work, () -> "");
    }

    /** The same, with a line of progress if the work is slow and there is a terminal. */
    public final <T> T await(Future<T> work, Supplier<String> progress) throws InterruptedException {
        boolean shown = false;
        out().flush();
        try {
            invocation().willAwait(work);
            while (true) {
                try {
                    return work.get(PROGRESS_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException stillWorking) {
                    String line = invocation().hasTerminal() ? progress.get() : "";
                    if (!line.isEmpty()) {
                        shown = true;
                        showProgress(line);
                    }
                }
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new CompletionException(e.getCause());
        } finally {
            work.cancel(true);
            if (shown) {
                showProgress("");
            }
        }
    }

    private void showProgress(String line) {
        invocation().err().print(ERASE_LINE + Printable.of(line));
        invocation().err().flush();
    }

    final void bind(Invocation surroundings, Consumer<Class<?>> lookups) {
        onLookup = lookups;
        invocation = surroundings;
    }

    /** For a command that does more for the admin role. */
    protected final boolean isAdmin() {
        return invocation().isAdmin();
    }

    final int status() {
        return status;
    }

    final Invocation invocation() {
        return Objects.requireNonNull(invocation);
    }
}
