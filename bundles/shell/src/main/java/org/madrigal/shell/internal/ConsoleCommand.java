package org.madrigal.shell.internal;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Printable;
import picocli.CommandLine.Model.ArgSpec;

/**
 * A console command: it parses, asks a service and prints. Each run has a new instance, whose fields picocli fills.
 *
 * <p>To add one, put a subclass with picocli's {@code @Command} in the sub-package of its scope. Fields can be of any
 * type that {@link Syntax} lists. Whatever {@link #run} throws becomes one line of error and a non-zero status.
 */
public abstract class ConsoleCommand {
    private static final long PROGRESS_MILLIS = 250;
    private static final String ERASE_LINE = "\r\u001b[K";

    private @Nullable Invocation invocation;
    private int status;

    protected abstract void run() throws Exception;

    /** Objects with further {@code @Option} fields. Where a name is taken, the command's own option keeps it. */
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

    public final <S> S service(Class<S> type) throws InterruptedException {
        return invocation()
                .services()
                .await(type)
                .orElseThrow(() ->
                        new CommandFailure("the " + type.getSimpleName() + " service is not running; see bundle:list"));
    }

    protected final <S> List<S> services(Class<S> type) {
        return invocation().services().all(type);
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
            while (true) {
                try {
                    return work.get(PROGRESS_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException stillWorking) {
                    String line = invocation().terminal() ? progress.get() : "";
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

    final void bind(Invocation surroundings) {
        invocation = surroundings;
    }

    final boolean isAdmin() {
        return invocation().admin();
    }

    final int status() {
        return status;
    }

    private Invocation invocation() {
        return Objects.requireNonNull(invocation);
    }
}
