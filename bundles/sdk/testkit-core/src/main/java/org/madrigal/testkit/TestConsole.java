package org.madrigal.testkit;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.CommandRunner;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.Invocation;

/**
 * Runs console commands with no container, on the services that it is given. Its user is an admin, with no terminal. If a
 * {@link TestFabric} is among the services, its time passes while a command waits.
 */
public final class TestConsole {
    private final List<Object> services;
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    private boolean admin = true;
    private boolean terminal;
    private Path folder = Path.of("").toAbsolutePath();

    public TestConsole(Object... services) {
        this.services = List.of(services);
    }

    /** Takes the admin role from this console's user. */
    public TestConsole asViewer() {
        admin = false;
        return this;
    }

    /** Lets commands show their progress. */
    public TestConsole onTerminal() {
        terminal = true;
        return this;
    }

    /** Makes relative paths start from this folder, and not from the working directory. */
    public TestConsole in(Path newFolder) {
        folder = newFolder;
        return this;
    }

    /** Runs a command whose constructor takes nothing, as {@link #run(ConsoleCommand, String)} does. */
    public String run(Class<? extends ConsoleCommand> type, String arguments) throws InterruptedException {
        return run(create(type), arguments);
    }

    /**
     * Runs a new instance of a command, and returns its output. The arguments are split at spaces.
     *
     * @throws CommandFailure with the line that the user would see
     */
    public String run(ConsoleCommand command, String arguments) throws InterruptedException {
        var out = new ByteArrayOutputStream();
        runner(command, out).run(arguments.isEmpty() ? List.of() : List.of(arguments.split(" ")));
        return out.toString(StandardCharsets.UTF_8);
    }

    /** What Tab offers for the first argument with this label. */
    public List<String> candidates(Class<? extends ConsoleCommand> type, String label) {
        CommandRunner runner = runner(create(type), new ByteArrayOutputStream());
        return runner.candidates(runner.spec().args().stream()
                .filter(argument -> argument.paramLabel().equals(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no argument has the label " + label)));
    }

    /** All that has gone to the error stream. */
    public String errors() {
        return errors.toString(StandardCharsets.UTF_8);
    }

    private static ConsoleCommand create(Class<? extends ConsoleCommand> type) {
        try {
            Constructor<? extends ConsoleCommand> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("cannot make a " + type.getName() + " without arguments", e);
        }
    }

    private CommandRunner runner(ConsoleCommand command, ByteArrayOutputStream out) {
        var output = new PrintStream(out, false, StandardCharsets.UTF_8);
        var error = new PrintStream(errors, true, StandardCharsets.UTF_8);
        return new CommandRunner(command, new Surroundings(services, output, error, folder, terminal, admin));
    }

    private record Surroundings(
            List<Object> given, PrintStream out, PrintStream err, Path folder, boolean hasTerminal, boolean isAdmin)
            implements Invocation {
        @Override
        public <S> List<S> services(Class<S> type) {
            return given.stream().filter(type::isInstance).map(type::cast).toList();
        }

        @Override
        public <S> Optional<S> awaitService(Class<S> type) {
            return services(type).stream().findFirst();
        }

        @Override
        public void willAwait(Future<?> work) {
            services(TestFabric.class).forEach(fabric -> fabric.advanceUntil(work::isDone));
        }
    }
}
