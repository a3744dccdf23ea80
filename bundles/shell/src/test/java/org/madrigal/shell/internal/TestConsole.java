package org.madrigal.shell.internal;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Runs commands with no container, on the services that it is given. */
public final class TestConsole implements Services {
    private final List<Object> services;
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    private boolean admin = true;
    private boolean terminal;

    public TestConsole(Object... services) {
        this.services = List.of(services);
    }

    public TestConsole asViewer() {
        admin = false;
        return this;
    }

    public TestConsole onTerminal() {
        terminal = true;
        return this;
    }

    /** Gives the output, or throws a {@link CommandFailure}. The arguments are split at spaces. */
    public String run(Class<? extends ConsoleCommand> command, String arguments) throws InterruptedException {
        var out = new ByteArrayOutputStream();
        new CommandType(command).run(invocation(out), arguments.isEmpty() ? List.of() : List.of(arguments.split(" ")));
        return out.toString(StandardCharsets.UTF_8);
    }

    /** What Tab offers for the first argument with this label. */
    public List<String> candidates(Class<? extends ConsoleCommand> type, String label) throws Exception {
        ConsoleCommand command = new CommandType(type).create(invocation(new ByteArrayOutputStream()));
        return command.candidates(Syntax.of(command, Path.of("/folder")).getCommandSpec().args().stream()
                .filter(argument -> argument.paramLabel().equals(label))
                .findFirst()
                .orElseThrow());
    }

    private Invocation invocation(ByteArrayOutputStream out) {
        return new Invocation(
                this,
                new PrintStream(out, false, StandardCharsets.UTF_8),
                new PrintStream(errors, true, StandardCharsets.UTF_8),
                Path.of("/folder"),
                terminal,
                admin);
    }

    /** All that went to the error stream so far. */
    public String errors() {
        return errors.toString(StandardCharsets.UTF_8);
    }

    @Override
    public <S> List<S> all(Class<S> type) {
        return services.stream().filter(type::isInstance).map(type::cast).toList();
    }

    @Override
    public <S> Optional<S> await(Class<S> type) {
        return all(type).stream().findFirst();
    }
}
