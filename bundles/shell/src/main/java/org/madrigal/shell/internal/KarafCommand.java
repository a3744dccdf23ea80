package org.madrigal.shell.internal;

import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.security.AccessController;
import java.util.List;
import javax.security.auth.Subject;
import org.apache.felix.service.command.Process;
import org.apache.karaf.jaas.boot.principal.RolePrincipal;
import org.apache.karaf.shell.api.console.Command;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Parser;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.api.console.Terminal;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;

/** One of our commands as Karaf sees it. Karaf's own parser has no clustered flags, and no options after arguments. */
final class KarafCommand implements Command {
    private final CommandType type;
    private final BundleContext context;

    KarafCommand(CommandType type, BundleContext context) {
        this.type = type;
        this.context = context;
    }

    @Override
    public String getScope() {
        return type.scope();
    }

    @Override
    public String getName() {
        return type.name();
    }

    @Override
    public String getDescription() {
        return type.summary();
    }

    @Override
    public Completer getCompleter(boolean scoped) {
        return new ArgumentCompleter(type, scoped, context);
    }

    @Override
    public @Nullable Parser getParser() {
        return null;
    }

    /** Gives the exit status as an Integer unless it is 0, as Karaf's SSH server expects. */
    @Override
    public @Nullable Object execute(Session session, List<Object> arguments)
            throws CommandException, InterruptedException {
        try (var services = new TrackedServices(context)) {
            int status = type.run(
                    invocation(session, services),
                    arguments.stream().map(String::valueOf).toList());
            return status == 0 ? null : status;
        } catch (CommandFailure e) {
            throw new CommandException(e.getMessage(), e.getMessage(), e.getCause());
        }
    }

    static Invocation invocation(Session session, Services services) {
        return new Invocation(
                services,
                buffered(System.out, session),
                buffered(System.err, session),
                session.currentDir(),
                hasTerminal(session),
                isAdmin());
    }

    /** Gogo's streams pass on no flush, so the terminal would show nothing until the next prompt. */
    private static PrintStream buffered(PrintStream stream, Session session) {
        return new PrintStream(new BufferedOutputStream(stream), false, StandardCharsets.UTF_8) {
            @Override
            public void flush() {
                super.flush();
                session.getConsole().flush();
            }
        };
    }

    private static boolean hasTerminal(Session session) {
        Terminal terminal = session.getTerminal();
        Process process = Process.Utils.current();
        return terminal != null && !terminal.getType().startsWith("dumb") && process != null && process.isTty(2);
    }

    @SuppressWarnings("removal") // This is where Karaf 4.4 keeps the user, and what its own ACLs read.
    private static boolean isAdmin() {
        Subject user = Subject.getSubject(AccessController.getContext());
        String admin = System.getProperty("karaf.admin.role", "admin");
        return user != null
                && user.getPrincipals(RolePrincipal.class).stream()
                        .anyMatch(role -> role.getName().equals(admin));
    }
}
